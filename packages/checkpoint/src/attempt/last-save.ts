import type { SavePhase } from '../publish/messages.ts';

/** Timings vary, and giving up the pending save for a new one that then misses the deadline would lose both. */
const MARGIN = 1.2;

export interface StopSituation {
  leftMs: number;
  /** What a stall and a publish have taken, or undefined before the first commit. */
  saveMs: number | undefined;
  /** The phase of the oldest pending save, if there is one. */
  phase: SavePhase | undefined;
}

/**
 * - `save`: take a snapshot now, in place of any upload that has begun.
 * - `finish_first`: wait for the pending save's commit, and then decide again.
 * - `give_up`: no new save can be committed in time.
 */
export function lastSaveChoice({ leftMs, saveMs, phase }: StopSituation): 'save' | 'finish_first' | 'give_up' {
  if (leftMs <= 0) return 'give_up';
  // A commit, which may be waiting for Redis, is never given up. A new save queues behind it.
  if (phase === undefined || phase === 'committing') return (saveMs ?? 0) <= leftMs ? 'save' : 'give_up';
  if (saveMs === undefined) return phase === 'uploading' ? 'finish_first' : 'save';
  return MARGIN * saveMs <= leftMs ? 'save' : 'finish_first';
}
