import type { Period } from '@spotbatch/protocol';

/** From `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

export const isoOf = (time: number): string => new Date(time).toISOString();
/** A stored time that was never set is 0. */
export const isoOrNull = (time: number): string | null => (time ? isoOf(time) : null);
export const periodOf = ({ start, end }: Span): Period => ({ start: isoOf(start), end: isoOf(end) });
export const spanOf = ({ start, end }: Period): Span => ({ start: Date.parse(start), end: Date.parse(end) });

/** What is left of `spans` outside all of `cuts`. */
export function subtract(spans: Span[], ...cuts: Span[]): Span[] {
  const outside = ({ start, end }: Span, cut: Span): Span[] =>
    [
      { start, end: Math.min(end, cut.start) },
      { start: Math.max(start, cut.end), end },
    ].filter((piece) => piece.start < piece.end);
  return cuts.reduce((left, cut) => left.flatMap((span) => outside(span, cut)), spans);
}

/** The same times, in order and in as few spans as can be. */
export function unite(spans: Span[]): Span[] {
  const united: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = united.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else united.push({ start, end });
  }
  return united;
}
