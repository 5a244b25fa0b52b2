import type { JobSample } from '@spotbatch/sdk';
import { Area, CartesianGrid, ComposedChart, Line, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, evenTicks, FAINT, GRID, MARGIN, SERIES, TOOLTIP, timeFormatFor } from '../display/chart.ts';
import { Empty } from '../display/panel.tsx';
import { colorOf } from '../display/states.tsx';
import { dayAndTime, msOf, shortCount } from '../display/wording.ts';

export const WIDTH_KEYS = [
  { label: 'running', color: colorOf('running') },
  { label: 'width', color: FAINT },
  { label: 'worker lost', color: colorOf('lost') },
];

export function WidthChart({ samples }: { samples: JobSample[] }) {
  const points = samples.map((sample) => ({ ...sample, at: msOf(sample.time) }));
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first === last)
    return (
      <Empty title="No samples">They are taken every two seconds while a job runs, so a brief job has none.</Empty>
    );
  const losses = points.filter((point, at) => point.losses > (points[at - 1] ?? point).losses);
  return (
    <ComposedChart responsive data={points} margin={MARGIN} style={{ width: '100%', minHeight: 210, flex: 1 }}>
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        dataKey="at"
        type="number"
        domain={[first.at, last.at]}
        ticks={evenTicks(first.at, last.at)}
        interval="preserveStartEnd"
        height={22}
        tickFormatter={timeFormatFor(last.at - first.at)}
      />
      <YAxis {...AXIS} width={36} allowDecimals={false} tickFormatter={shortCount} />
      <Tooltip {...TOOLTIP} labelFormatter={(at) => dayAndTime(Number(at))} />
      <Area
        {...SERIES}
        dataKey="running"
        type="stepAfter"
        stroke={colorOf('running')}
        fill={colorOf('running')}
        fillOpacity={0.16}
      />
      <Line {...SERIES} dataKey="width" type="stepAfter" stroke={FAINT} strokeWidth={1.5} strokeDasharray="4 4" />
      {points.some((point) => point.leastRunning < point.running) && (
        <Line
          {...SERIES}
          dataKey="leastRunning"
          name="fewest running"
          type="stepAfter"
          stroke={colorOf('running')}
          strokeWidth={1}
          strokeOpacity={0.45}
        />
      )}
      {losses.map(({ at }) => (
        <ReferenceLine key={at} x={at} stroke={colorOf('lost')} strokeWidth={1.5} />
      ))}
    </ComposedChart>
  );
}
