import { SpotbatchError } from '@spotbatch/protocol/errors';
import { type DestinationStream, type Logger, pino } from 'pino';

export type { Logger };

const SECRETS = ['token', 'password', 'secret', 'authorization'];
const redact = SECRETS.flatMap((name) => [name, `*.${name}`]);

/**
 * JSON lines on standard output. Writing never blocks, so that a stalled reader cannot hold up the renewal of leases;
 * lines beyond the buffer are dropped.
 */
export function createLogger(service: string, destination?: DestinationStream): Logger {
  const level = process.env.SPOTBATCH_LOG_LEVEL || 'info';
  const levels = [...Object.keys(pino.levels.values), 'silent'];
  if (!levels.includes(level)) {
    throw new SpotbatchError('bad_setting', `SPOTBATCH_LOG_LEVEL is "${level}". Use one of ${levels.join(', ')}.`);
  }
  const stream = destination ?? pino.destination({ sync: false, maxLength: 16 * 2 ** 20 });
  return pino({ level, redact }, stream).child({ service });
}

/** What another thread needs in order to log as `log` does. */
export interface LogSettings {
  level: string;
  bindings: Record<string, unknown>;
}

export const settingsOf = (log: Logger): LogSettings => ({ level: log.level, bindings: log.bindings() });

/** A logger for another thread, whose lines `send` takes to `writeLine`. */
export const relayLogger = ({ level, bindings }: LogSettings, send: (line: string) => void): Logger =>
  pino({ level, redact }, { write: send }).child(bindings);

export function writeLine(log: Logger, line: string): void {
  (log as unknown as Record<symbol, DestinationStream>)[pino.symbols.streamSym]?.write(line);
}
