import { parseDuration } from '@spotbatch/protocol/duration';
import { LIMITS } from '@spotbatch/protocol/limits';
import { InvalidArgumentError, Option } from 'commander';

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} up` : `${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number from ${range}.`);
  };
}

export const widthValue = wholeNumber(1, LIMITS.width);
export const indexValue = wholeNumber(0, LIMITS.units);

export function milliseconds(text: string): number {
  const ms = parseDuration(text);
  if (ms !== undefined) return ms;
  throw new InvalidArgumentError('It must be a duration with a unit, such as 30s, 15m or 1h30m.');
}

export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** A flag that a variable can set too: `--redis-url` and `SPOTBATCH_REDIS_URL`. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`SPOTBATCH_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

export const jsonFlag = () => new Option('--json', 'print JSON');

export const dirFlag = () => setting('--dir <folder>', 'where dev and run keep their state').default('.spotbatch');

export const portFlag = (description: string) =>
  setting('--port <number>', description).argParser(wholeNumber(0, 65_535));

export const checkpointsFlag = () => setting('--checkpoints <url>', 'the store: s3://bucket/prefix or file:///folder');

export const concurrencyFlag = () =>
  setting(
    '--concurrency <number>',
    'how many units the worker runs at once (default: 16, or one a core if more)',
  ).argParser(widthValue);

export const drainTimeoutFlag = () =>
  setting('--drain-timeout <duration>', 'how long attempts get to stop (default: 25s)').argParser(milliseconds);

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line.includes('spotbatch ') ? line : `spotbatch ${line}`}`).join('\n')}`;
}

export interface WaitFlags {
  wait?: boolean;
  timeout?: number;
}

export const waitFlag = () => new Option('-w, --wait', 'follow the job to its end; exit with 1 unless it finished');

export const timeoutFlag = () =>
  new Option('--timeout <duration>', 'stop waiting after this long; the job goes on')
    .argParser(milliseconds)
    .implies({ wait: true });
