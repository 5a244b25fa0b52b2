import type { TaskError } from '@spotbatch/protocol';

/** What a failure does beyond spending the budget. */
export type FailureAction = 'retry' | 'fail-unit' | 'fail-job';

/** How an attempt ended. */
export type Ending =
  | { outcome: 'succeeded'; result: string | undefined; remember: boolean }
  /**
   * The unit's first `waivers` failures of this kind count as interruptions. An attempt that is `unrestored` had
   * loaded no checkpoint, so its failure counts against none.
   */
  | { outcome: 'failed'; error: TaskError; action: FailureAction; waivers?: number; unrestored?: boolean }
  /**
   * With `delayMs` the unit waits that long, and the error is shown in the job's status. With `shareLimit`, its later
   * attempts are claimed with that limit.
   */
  | { outcome: 'interrupted'; error: TaskError; delayMs?: number; shareLimit?: number }
  | { outcome: 'lost'; error: TaskError };

const storedSize = (text: string): number => Buffer.byteLength(JSON.stringify(text)) - 2;

/** Cuts text to `bytes` of JSON, in which one character can take six. */
function clip(text: string, bytes: number): string {
  let kept = text.slice(0, bytes);
  for (let size = storedSize(kept); size > bytes; size = storedSize(kept)) {
    kept = kept.slice(0, Math.floor((kept.length * bytes) / size));
  }
  // Lua's JSON reader refuses half of a surrogate pair, which a cut can leave.
  return Buffer.from(kept.length < text.length ? `${kept}…` : kept).toString();
}

/** JSON turns what is not finite into null, on which a script would fail after it has begun to write. */
const countOf = (given: number | undefined): number | undefined => given && Math.max(0, Math.min(given, 2 ** 40));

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
    outcome: ending.outcome,
    ...(ending.outcome === 'failed' && {
      action: ending.action,
      waivers: countOf(ending.waivers) || undefined,
      unrestored: ending.unrestored,
    }),
    ...(ending.outcome === 'interrupted' && {
      delayMs: countOf(ending.delayMs) || undefined,
      shareLimit: countOf(ending.shareLimit) || undefined,
    }),
    error: JSON.stringify({ name: clip(name, 100), message: clip(message, 1000), code: code && clip(code, 100) }),
    stack: stack && JSON.stringify(clip(stack, 4000)),
    cause: causeOf(ending.error),
  };
}
