import { printable, printableJson } from './printable.ts';

/**
 * Keeps a reader that closes the pipe early, such as `head`, from crashing the command. `write` handles the error of
 * each write.
 */
export function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
}

let isClosed = false;

/** Resolves once standard output has taken the text, with false if nobody reads any more. */
export function write(text: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    if (isClosed) return resolve(false);
    process.stdout.write(text, (error) => {
      const code = (error as NodeJS.ErrnoException | null | undefined)?.code;
      // A terminal that has been closed answers with EIO.
      isClosed = code === 'EPIPE' || (code === 'EIO' && process.stdout.isTTY === true);
      if (error && !isClosed) reject(error);
      else resolve(!isClosed);
    });
  });
}

/** A command's answer: the value as JSON, or its description for people. */
export async function answer<Value>(
  flags: { json?: boolean },
  value: Value,
  describe: (value: Value) => string | Promise<string>,
): Promise<void> {
  await write(`${flags.json ? printableJson(value) : printable(await describe(value))}\n`);
}

/** A remark for people. It goes to standard error, to stay out of what scripts read. */
export function note(text: string): void {
  // On a terminal the line may hold a progress bar, which is drawn again below.
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${printable(text)}\n`);
}

export async function flushOutput(): Promise<void> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
}
