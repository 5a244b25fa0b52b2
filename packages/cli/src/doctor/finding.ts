import { messageOf } from '@spotbatch/protocol/errors';

export interface DoctorFinding {
  check: 'redis' | 'store' | 'coordinator' | 'token' | 'workers' | 'schedules';
  state: 'ok' | 'warning' | 'failed' | 'skipped';
  /** Unless the state is `ok`, the message ends with the remedy. */
  message: string;
}

export type CheckResult = [state: DoctorFinding['state'], message: string];

/** Runs one check. An error that the check throws becomes a failed finding, so that the other checks still run. */
export async function runCheck(
  check: DoctorFinding['check'],
  look: () => Promise<CheckResult[]>,
): Promise<DoctorFinding[]> {
  const results = await look().catch((error: unknown): CheckResult[] => [['failed', messageOf(error)]]);
  return results.map(([state, message]) => ({ check, state, message }));
}
