import { Box, VisuallyHidden } from '@mantine/core';
import type { TriggerRecord } from '@spotbatch/sdk';
import { colorOf, type State } from '../display/states.tsx';
import { dayAndTime, plural } from '../display/wording.ts';
import { jobPath } from '../shell/paths.ts';

const STATES = ['finished', 'running', 'failed', 'cancelled', 'skipped', 'missed', 'queued'] as const;
export const STRIP_KEYS = STATES.map((label) => ({ label, color: colorOf(label) }));

/** One word for a trigger and its run together. */
export function stateOf({ outcome, run }: TriggerRecord): State {
  if (run === 'live') return 'running';
  return run === 'replaced' ? 'cancelled' : (run ?? outcome);
}

interface Props {
  team: string;
  /** Newest first. */
  triggers: TriggerRecord[];
  places: number;
  height: number;
}

/** A bar for each record, with the newest on the right. */
export function TriggerStrip({ team, triggers, places, height }: Props) {
  const shown = triggers.slice(0, places).reverse();
  return (
    <Box className="strip" h={height}>
      {Array.from({ length: places - shown.length }, (_, at) => at).map((place) => (
        <span key={place} />
      ))}
      {shown.map((trigger) => {
        const state = stateOf(trigger);
        const label = `${dayAndTime(trigger.time)}: ${state}${trigger.count > 1 ? `, ${plural(trigger.count, 'trigger')}` : ''}`;
        const href = trigger.jobId ? `#${jobPath({ team, id: trigger.jobId })}` : undefined;
        return (
          <a key={trigger.time} href={href} title={label} tabIndex={-1} style={{ background: colorOf(state) }}>
            <VisuallyHidden>{label}</VisuallyHidden>
          </a>
        );
      })}
    </Box>
  );
}
