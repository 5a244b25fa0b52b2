import { clockTime, dayAndMinute } from './wording.ts';

/** Props that make the chart library's parts look like the rest of the page. */
export const GRID = { stroke: 'var(--line)', vertical: false };
export const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--mantine-color-dimmed)', fontSize: 11 } };
export const MARGIN = { top: 8, right: 8, bottom: 0, left: 0 };
/** Lines are not animated: with data that changes every second, an animation would never end. */
export const SERIES = { isAnimationActive: false, dot: false, strokeWidth: 2 };
export const TOOLTIP = {
  isAnimationActive: false,
  cursor: { stroke: 'var(--line)', fill: 'var(--page)' },
  contentStyle: { background: 'var(--surface)', border: '1px solid var(--line)', borderRadius: 8, fontSize: 12 },
  itemStyle: { padding: 0 },
};
export const FAINT = 'var(--mantine-color-dimmed)';

export const timeFormatFor = (spanMs: number) => (spanMs > 12 * 3_600_000 ? dayAndMinute : clockTime);

export const evenTicks = (from: number, to: number, ticks = 5): number[] => [
  ...new Set(Array.from({ length: ticks }, (_, at) => from + ((to - from) * at) / (ticks - 1))),
];
