import type { Ending } from '@spotbatch/ledger';
import type { AttemptResult } from '../runners/protocol.ts';
import type { TaskDescription } from '../tasks/description.ts';

/** Applies a task's `onError` rules to a failure. */
export function endingOfFailure(
  failure: AttemptResult & { outcome: 'failed' },
  rules: TaskDescription['onError'],
): Ending {
  const { error, action, exitCode, hadRestored } = failure;
  const ending = { outcome: 'failed', error, unrestored: !hadRestored } as const;
  if (action) return { ...ending, action };
  const rule = rules.find(
    ({ codes, exitCodes }) =>
      (!codes && !exitCodes) ||
      codes?.some((code) => code === error.code || code === error.name) ||
      exitCodes?.includes(exitCode as number),
  );
  if (rule?.action === 'retry-free') return { ...ending, action: 'retry', waivers: rule.times };
  return { ...ending, action: rule?.action ?? 'retry' };
}
