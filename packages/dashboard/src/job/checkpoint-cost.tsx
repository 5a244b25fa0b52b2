import { Alert, Box, Stack } from '@mantine/core';
import { formatDuration } from '@spotbatch/protocol/duration';
import { formatBytes } from '@spotbatch/protocol/limits';
import type { CostCurve, JobStatus } from '@spotbatch/sdk';
import { CartesianGrid, Line, LineChart, ReferenceDot, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, evenTicks, GRID, MARGIN, SERIES, TOOLTIP } from '../display/chart.ts';
import { Empty, Panel, Remark } from '../display/panel.tsx';
import { colorOf, Legend } from '../display/states.tsx';
import { plural, share } from '../display/wording.ts';
import { Loaded } from '../live/loaded.tsx';
import { useOfJob } from '../live/use-live.ts';

type Summary = NonNullable<JobStatus['checkpoints']>;

const LINES = [
  { field: 'total', label: 'total', color: colorOf('running') },
  { field: 'stalls', label: 'stalled in saves', color: colorOf('waiting') },
  { field: 'redone', label: 'work redone', color: colorOf('lost') },
];

function Curve({ curve, chosen }: CostCurve) {
  const [first, last] = [curve[0], curve.at(-1)];
  if (!chosen || !first || !last) return <Empty title="No save has been measured yet" />;
  const ends = [Math.min(first.intervalMs, chosen.intervalMs), Math.max(last.intervalMs, chosen.intervalMs)] as const;
  const ticks = evenTicks(Math.log(ends[0]), Math.log(ends[1])).map(Math.exp);
  const place = chosen.intervalMs > (ticks[3] ?? 0) ? 'left' : chosen.intervalMs < (ticks[1] ?? 0) ? 'right' : 'top';
  return (
    <LineChart responsive data={curve} margin={MARGIN} style={{ width: '100%', minHeight: 170, flex: 1 }}>
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        dataKey="intervalMs"
        type="number"
        scale="log"
        domain={[ends[0] * 0.99, ends[1] * 1.01]}
        ticks={ticks}
        interval="preserveStartEnd"
        height={22}
        tickFormatter={formatDuration}
      />
      <YAxis {...AXIS} width={52} tickFormatter={share} />
      <Tooltip
        {...TOOLTIP}
        labelFormatter={(ms) => `A save every ${formatDuration(Number(ms))}`}
        formatter={(value) => `${share(Number(value))} of runtime`}
      />
      {LINES.map(({ field, label, color }) => (
        <Line
          {...SERIES}
          key={field}
          dataKey={field}
          name={label}
          stroke={color}
          strokeWidth={field === 'total' ? 2.5 : 1.25}
        />
      ))}
      <ReferenceDot
        x={chosen.intervalMs}
        y={chosen.total}
        r={6}
        ifOverflow="extendDomain"
        fill={colorOf('running')}
        stroke="var(--surface)"
        strokeWidth={2}
        label={{
          value: `every ${formatDuration(chosen.intervalMs)}: ${share(chosen.total)} of runtime`,
          position: place,
          offset: 12,
          fill: 'var(--mantine-color-text)',
          fontSize: 12,
          fontWeight: 600,
        }}
      />
    </LineChart>
  );
}

function describe({ saves, failedSaves, runtimeMs, lost, latest }: Summary): string {
  const allMs = runtimeMs + lost.reclaimingMs;
  const lostMs = lost.stallsMs + lost.redoneMs + lost.reclaimingMs + lost.restoringMs;
  return [
    latest?.stallMs != null &&
      `A save of ${formatBytes(latest.bytes ?? 0)} stalls the task ${formatDuration(latest.stallMs)}.`,
    latest &&
      `A worker ${latest.meanIsMeasured ? 'lasts' : 'is assumed to last'} ${formatDuration(latest.meanBetweenLossesMs)}.`,
    `So far: ${plural(saves, 'save')}${failedSaves > 0 ? ` and ${plural(failedSaves, 'failed save')}` : ''}.`,
    allMs > 0 &&
      `Lost ${share(lostMs / allMs)} of runtime: ${formatDuration(lost.stallsMs)} stalled, ${formatDuration(lost.redoneMs)} redone, ` +
        `${formatDuration(lost.reclaimingMs)} between workers, ${formatDuration(lost.restoringMs)} restoring.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function CheckpointCost({ job, summary }: { job: JobStatus; summary: Summary }) {
  const query = useOfJob(job, ['curve'], (client, options) => client.checkpoints.curve(job, options), 5000);
  const { saveError, warnings = [] } = summary.latest ?? {};
  return (
    <Panel title="Checkpoint cost by interval" aside={<Legend keys={LINES} />}>
      <Loaded query={query} height={170}>
        {(curve) => <Curve {...curve} />}
      </Loaded>
      <Box mt={6}>
        <Remark>{describe(summary)}</Remark>
      </Box>
      {(saveError || warnings.length > 0) && (
        <Stack gap="xs" mt="sm">
          {saveError && (
            <Alert color="red" title="The latest save failed">
              {saveError}
            </Alert>
          )}
          {warnings.map((warning) => (
            <Alert key={warning} color="yellow">
              {warning}
            </Alert>
          ))}
        </Stack>
      )}
    </Panel>
  );
}
