import { isoOf } from '@spotbatch/calendar';
import type { AttemptRecord } from '@spotbatch/protocol';

/** `line` is an attempt as the scripts store it, and `stack` the JSON of its stack trace, if one was kept. */
function parseAttempt(line: string, stack: string | null | undefined): AttemptRecord {
  const stored = JSON.parse(line);
  const error = stack ? { ...stored.error, stack: JSON.parse(stack) } : stored.error;
  return { ...stored, startedAt: isoOf(stored.startedAt), endedAt: isoOf(stored.endedAt), error };
}

/** One of a job's latest errors, or the example of a cause. */
export function parseReport(entry: string): AttemptRecord {
  const [line = '', stack] = entry.split('\n');
  return parseAttempt(line, stack);
}

/** The stack trace of a unit's last attempt, then its latest attempts, oldest first. */
export type Past = [] | [string | null, ...string[]];

export function parseHistory([stack, ...lines]: Past): AttemptRecord[] {
  return lines.map((line, at) => parseAttempt(line, at === lines.length - 1 ? stack : undefined));
}
