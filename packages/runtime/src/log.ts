import { SpotbatchError } from '@spotbatch/protocol/errors';
import { type DestinationStream, type Logger, pino } from 'pino';
import { LogOutput } from './log-output.ts';

export type { Logger };

const SECRETS = ['token', 'password', 'secret', 'authorization'];
const redact = SECRETS.flatMap((name) => [name, `*.${name}`]);

let standardOutput: LogOutput | undefined;

/** JSON lines, on standard output by default. */
export function createLogger(service: string, destination?: DestinationStream): Logger {
  const level = process.env.SPOTBATCH_LOG_LEVEL || 'info';
  const levels = [...Object.keys(pino.levels.values), 'silent'];
  if (!levels.includes(level)) {
    throw new SpotbatchError('bad_setting', `SPOTBATCH_LOG_LEVEL is "${level}". Use one of ${levels.join(', ')}.`);
  }
  if (!destination) standardOutput ??= new LogOutput();
  return pino({ level, redact }, destination ?? standardOutput).child({ service });
}

/** What another process needs in order to log with the same level and fields as a given logger. */
export interface LogSettings {
  level: string;
  bindings: Record<string, unknown>;
}

export const settingsOf = (log: Logger): LogSettings => ({ level: log.level, bindings: log.bindings() });

/** A logger for a child process. `send` carries each line to the parent, which passes it to `writeLine`. */
export const relayLogger = ({ level, bindings }: LogSettings, send: (line: string) => void): Logger =>
  pino({ level, redact }, { write: send }).child(bindings);

export function writeLine(log: Logger, line: string): void {
  (log as unknown as Record<symbol, DestinationStream>)[pino.symbols.streamSym]?.write(line);
}
