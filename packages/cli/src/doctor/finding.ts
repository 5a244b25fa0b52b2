import { messageOf } from '@spotbatch/protocol/errors';

export interface Finding {
  check: 'redis' | 'store' | 'coordinator' | 'token' | 'workers' | 'schedules';
  state: 'ok' | 'warning' | 'failed' | 'skipped';
  /** Unless all is well, it ends with the remedy. */
  message: string;
}

export type Verdict = [state: Finding['state'], message: string];

/** What a check throws is its failure, so that the other checks still have their say. */
export async function examine(check: Finding['check'], look: () => Promise<Verdict[]>): Promise<Finding[]> {
  const verdicts = await look().catch((error: unknown): Verdict[] => [['failed', messageOf(error)]]);
  return verdicts.map(([state, message]) => ({ check, state, message }));
}
