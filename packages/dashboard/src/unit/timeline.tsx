import { Box, Group, Stack, Text, Tooltip } from '@mantine/core';
import type { AttemptRecord, AttemptSaves } from '@spotbatch/sdk';
import { evenTicks, FAINT, timeFormatFor } from '../display/chart.ts';
import { Remark } from '../display/panel.tsx';
import { colorOf, Legend } from '../display/states.tsx';
import { useNow } from '../display/when.tsx';
import { clockTime, msOf, timeBetween } from '../display/wording.ts';

export interface Attempt extends AttemptRecord {
  saves: AttemptSaves | undefined;
}

const SAVE = 'var(--mantine-color-text)';
const KEYS = [
  ...(['succeeded', 'running', 'interrupted', 'lost', 'failed'] as const).map((label) => ({
    label,
    color: colorOf(label),
  })),
  { label: 'checkpoint', color: SAVE },
  { label: 'unsaved, so redone', color: FAINT, className: 'hatched' },
];

/**
 * When an attempt's unsaved work began, which the next attempt must redo. Undefined for an attempt that runs or has
 * succeeded.
 */
export const unsavedSince = ({ outcome, saves, startedAt }: Attempt): string | undefined =>
  outcome === null || outcome === 'succeeded' ? undefined : (saves?.times.at(-1) ?? startedAt);

/** One lane for each worker, on one axis of time. */
export function Timeline({ attempts }: { attempts: Attempt[] }) {
  const now = useNow();
  const endOf = ({ startedAt, endedAt, saves }: Attempt) =>
    endedAt ? msOf(endedAt) : Math.max(now, msOf(saves?.times.at(-1) ?? startedAt));
  const start = Math.min(...attempts.map(({ startedAt }) => msOf(startedAt)));
  const span = Math.max(1, Math.max(...attempts.map(endOf)) - start);
  const percent = (ms: number) => `${(100 * ms) / span}%`;
  const stretch = (from: number, to: number) => ({ left: percent(from - start), width: percent(to - from) });

  function marks(attempt: Attempt) {
    const [state, since, end] = [attempt.outcome ?? 'running', unsavedSince(attempt), endOf(attempt)] as const;
    const label = `Attempt ${attempt.attempt}: ${state}, ${timeBetween(attempt.startedAt, end)}`;
    return [
      <Tooltip key={attempt.attempt} label={label}>
        <div
          role="img"
          aria-label={label}
          style={{ ...stretch(msOf(attempt.startedAt), end), background: colorOf(state) }}
        />
      </Tooltip>,
      since && (
        <div
          key={`unsaved ${attempt.attempt}`}
          className="hatched"
          style={{ ...stretch(msOf(since), end), pointerEvents: 'none' }}
        />
      ),
      [...new Set(attempt.saves?.times)].map((time) => (
        <div
          key={time}
          role="img"
          title={`Checkpoint at ${clockTime(time)}`}
          style={{ left: `calc(${percent(msOf(time) - start)} - 1px)`, width: 3, insetBlock: -3, background: SAVE }}
        />
      )),
    ];
  }

  const ticks = evenTicks(start, start + span, span < 4000 ? 2 : 3);
  return (
    <Stack gap="sm">
      {[...new Set(attempts.map(({ worker }) => worker))].map((worker) => (
        <div key={worker}>
          <Text size="xs" c="dimmed" mb={4} truncate>
            {worker}
          </Text>
          <Box className="lane">{attempts.filter((attempt) => attempt.worker === worker).map(marks)}</Box>
        </div>
      ))}
      <Group justify="space-between">
        {ticks.map((tick) => (
          <Remark key={tick}>{timeFormatFor(span)(tick)}</Remark>
        ))}
      </Group>
      <Legend keys={KEYS} />
    </Stack>
  );
}
