import { formatDuration } from '@spotbatch/protocol/duration';
import type { ScheduleStatus } from '@spotbatch/sdk';
import { Bar, BarChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, evenTicks, FAINT, GRID, MARGIN, TOOLTIP, timeFormatFor } from '../display/chart.ts';
import { Empty } from '../display/panel.tsx';
import { colorOf } from '../display/states.tsx';
import { dayAndTime } from '../display/wording.ts';

export function DurationChart({ duration: { recent, intervalMs } }: Pick<ScheduleStatus, 'duration'>) {
  if (recent.length === 0) return <Empty title="No triggered run has finished yet" />;
  const runs = recent.map((run) => ({ ...run, fill: colorOf(run.durationMs > intervalMs ? 'missed' : 'finished') }));
  // Ticks at whole multiples of the interval, or at its halves while every run fits into it.
  const intervals = Math.max(...runs.map(({ durationMs }) => durationMs / intervalMs));
  const top = intervals <= 1 ? 1 : 2 * Math.ceil(intervals / 2);
  return (
    <BarChart responsive data={runs} margin={MARGIN} style={{ width: '100%', minHeight: 220, flex: 1 }}>
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        dataKey="time"
        height={22}
        minTickGap={40}
        tickFormatter={timeFormatFor(intervalMs * Math.max(2, runs.length))}
      />
      <YAxis
        {...AXIS}
        width={56}
        domain={[0, top * intervalMs]}
        ticks={evenTicks(0, top * intervalMs, 3)}
        tickFormatter={(ms) => (ms ? formatDuration(ms) : '0')}
      />
      <Tooltip
        {...TOOLTIP}
        labelFormatter={(time) => dayAndTime(String(time))}
        formatter={(ms) => formatDuration(Number(ms))}
      />
      <Bar
        dataKey="durationMs"
        name="duration"
        fill={colorOf('finished')}
        isAnimationActive={false}
        radius={[3, 3, 0, 0]}
        maxBarSize={28}
      />
      <ReferenceLine
        y={intervalMs}
        stroke={FAINT}
        strokeWidth={1.5}
        strokeDasharray="4 4"
        label={{
          value: `interval: ${formatDuration(intervalMs)}`,
          position: top === 1 ? 'insideTopLeft' : 'insideBottomLeft',
          fill: FAINT,
          fontSize: 11,
        }}
      />
    </BarChart>
  );
}
