import type { Reason } from '@spotbatch/protocol';
import { type ErrorCode, SpotbatchError } from '@spotbatch/protocol/errors';

/** The reasons for which admission refuses a job, which is an error for the caller. Any other reason is a failure of the job. */
const REFUSALS: Partial<Record<Reason, { code: ErrorCode; submit: string; retry: string }>> = {
  exclusive_held: {
    code: 'exclusive_held',
    submit: 'Wait for it to end, cancel it, or set whenHeld to wait',
    retry: 'Retry once that job has ended',
  },
  over_cap: {
    code: 'over_cap',
    submit: 'Stay within the cap, or ask the admin to raise it',
    retry: 'Retry once it fits, or ask the admin to raise the cap',
  },
  task_not_allowed: { code: 'forbidden', submit: 'Ask the admin to allow it', retry: 'Ask the admin to allow it' },
};

export function refusalOf(reason: Reason | null, detail: string, of: 'submit' | 'retry'): SpotbatchError | undefined {
  const refusal = reason && REFUSALS[reason];
  return refusal ? new SpotbatchError(refusal.code, `${detail}. ${refusal[of]}.`) : undefined;
}
