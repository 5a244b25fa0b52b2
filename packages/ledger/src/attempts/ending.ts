import type { TaskError } from '@spotbatch/protocol';

/** What a failure does beyond spending the budget. */
export type FailureAction = 'retry' | 'fail-unit' | 'fail-job';

/** How an attempt ended. */
export type Ending =
  | { outcome: 'succeeded'; result: string | undefined; remember: boolean }
  /** The unit's first `waivers` failures of this kind count as interruptions. */
  | { outcome: 'failed'; error: TaskError; action: FailureAction; waivers?: number }
  /** With `delayMs` the unit waits that long, and the error is shown in the job's status. */
  | { outcome: 'interrupted'; error: TaskError; delayMs?: number }
  | { outcome: 'lost'; error: TaskError };

/** Lua's JSON reader refuses half of a surrogate pair, which a cut can leave. */
const clip = (text: string, length: number): string =>
  Buffer.from(text.length > length ? `${text.slice(0, length)}…` : text).toString();

/** Errors that differ only in quoted text, paths and numbers have one cause. */
function causeOf({ name, message }: TaskError): string {
  const shape = (message.slice(0, 500).split('\n', 1)[0] ?? '').replace(
    /"[^"]*"|(?<!\w)'[^']*'|\S*[/\\]\S+|\b[0-9a-f]{8}[0-9a-f-]*\b|\d+(\.\d+)*/gi,
    '…',
  );
  return clip(`${name}: ${shape}`, 200);
}

/** The form that the scripts take. Error and stack are JSON within JSON, as they are stored without being read. */
export function encodeEnding(ending: Ending): object {
  if (ending.outcome === 'succeeded') return { outcome: ending.outcome };
  const { name, message, code, stack } = ending.error;
  return {
    ...ending,
    error: JSON.stringify({ name: clip(name, 100), message: clip(message, 1000), code: code && clip(code, 100) }),
    stack: stack && JSON.stringify(clip(stack, 4000)),
    cause: causeOf(ending.error),
  };
}
