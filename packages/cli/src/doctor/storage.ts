import { openStore, probeStore } from '@spotbatch/checkpoint';
import { examineRedis } from '@spotbatch/coordinator';
import type { CheckResult } from './finding.ts';

const STORE_TIMEOUT_MS = 5000;

export async function checkRedis(url: string | undefined): Promise<CheckResult[]> {
  if (!url) return [['skipped', 'Set SPOTBATCH_REDIS_URL to check it.']];
  const { summary, faults, risks } = await examineRedis(url);
  const results: CheckResult[] = faults.length > 0 ? faults.map((fault) => ['failed', fault]) : [['ok', `${summary}.`]];
  return [...results, ...risks.map((risk): CheckResult => ['warning', risk])];
}

export async function checkStore(url: string | undefined): Promise<CheckResult[]> {
  if (!url) return [['skipped', 'Set SPOTBATCH_CHECKPOINTS to check it. Only tasks that save need one.']];
  const store = openStore(url, { timeoutMs: STORE_TIMEOUT_MS });
  const steps = await probeStore(store).finally(() => store.close());
  const passed = steps.filter(({ problem }) => problem === null).map(({ step }) => step);
  const failures = steps.flatMap(({ problem }): CheckResult[] => (problem === null ? [] : [['failed', problem]]));
  return passed.length > 0 ? [['ok', `${store.url} allows: ${passed.join(', ')}.`], ...failures] : failures;
}
