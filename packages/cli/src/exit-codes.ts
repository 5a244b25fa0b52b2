import { ERROR_STATUS, type ErrorCode } from '@spotbatch/protocol/errors';
import type { JobStatus } from '@spotbatch/sdk';

export const EXIT = {
  ok: 0,
  jobFailed: 1,
  checkFailed: 1,
  wrongCall: 2,
  unreachable: 3,
  refused: 4,
  stillRunning: 5,
  fault: 70,
  interrupted: 130,
} as const;

export const EXIT_HELP = `
Exit codes:
  0    done; with --wait or run, the job finished
  1    the job that was waited for failed or was cancelled; or a check of doctor failed
  2    a wrong call: a flag, a file, a setting, a token or an id
  3    the coordinator or Redis cannot be reached
  4    refused as things stand: the id, name or folder is taken, or the job is in another state
  5    --timeout passed, and the job goes on
  70   a fault in spotbatch
  130  run was interrupted`;

export function exitCodeFor(code: ErrorCode): number {
  const status = ERROR_STATUS[code];
  if (status === 409 || status === 429) return EXIT.refused;
  if (status === 503 || status === 504) return EXIT.unreachable;
  return status < 500 || code === 'bad_setting' || code === 'newer_format' ? EXIT.wrongCall : EXIT.fault;
}

export function exitCodeOf({ state }: JobStatus): number {
  if (state === 'finished') return EXIT.ok;
  return state === 'failed' || state === 'cancelled' ? EXIT.jobFailed : EXIT.stillRunning;
}
