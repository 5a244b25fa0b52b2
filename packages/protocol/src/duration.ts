import parse from 'parse-duration';

/**
 * The spellings of a duration that are accepted. Nothing else reaches the parsing library, which would read "5 bananas"
 * as 5 ms and "1M" as a minute.
 */
export const DURATION_PATTERN =
  /^(0|(\d+(\.\d+)? ?(ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?) ?){1,5})$/;

/** Ten years. */
export const LONGEST_DURATION_MS = 3650 * 86_400_000;

/** Milliseconds in text such as `30s` or `1h30m`; undefined if it is no duration. A bare number has no unit. */
export function parseDuration(text: string): number | undefined {
  const ms = DURATION_PATTERN.test(text) ? parse(text) : null;
  return ms === null ? undefined : Math.round(ms);
}

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
] as const;

/** For people: the two largest units, as in `1h 5m`. */
export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Number(ms.toPrecision(3))}ms`;
  if (ms < 10_000) return `${Number((ms / 1000).toFixed(1))}s`;
  let rest = Math.round(ms / 1000) * 1000;
  const largest = UNITS.findIndex(([, size]) => rest >= size);
  const parts: string[] = [];
  for (const [unit, size] of UNITS.slice(largest, largest + 2)) {
    if (rest >= size) parts.push(`${Math.floor(rest / size)}${unit}`);
    rest %= size;
  }
  return parts.join(' ');
}
