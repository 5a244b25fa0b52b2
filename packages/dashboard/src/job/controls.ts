import type { JobState } from '@spotbatch/sdk';
import { Ban, type LucideIcon, Pause, Play, RotateCcw } from 'lucide-react';

export type Control = 'pause' | 'resume' | 'retry' | 'cancel';

/**
 * The controls of a job. Each key names a method of the client, and `states` lists the job states in which the control
 * applies.
 */
export const CONTROLS: Record<Control, { label: string; icon: LucideIcon; states: JobState[]; effect: string }> = {
  pause: {
    label: 'Pause',
    icon: Pause,
    states: ['pending', 'running'],
    effect: 'Running attempts save a checkpoint and leave. Nothing starts until a resume.',
  },
  resume: { label: 'Resume', icon: Play, states: ['paused'], effect: 'Units go on from their checkpoints.' },
  retry: {
    label: 'Retry',
    icon: RotateCcw,
    states: ['failed', 'cancelled'],
    effect: 'Only the units that have not succeeded run again, from their checkpoints and with a fresh budget.',
  },
  cancel: {
    label: 'Cancel',
    icon: Ban,
    states: ['pending', 'running', 'paused'],
    effect:
      'Running attempts are stopped and nothing new starts. What has succeeded is kept, and a retry goes on from there.',
  },
};
