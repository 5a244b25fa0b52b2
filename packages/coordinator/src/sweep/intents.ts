import type { Ledger } from '@spotbatch/ledger';
import { INTENT_EXPIRES_MS } from '@spotbatch/workflows';

const STALE_AFTER_MS = 5000;
const PAGE = 200;

/** Lists the jobs whose coordinator died while it created or reopened them, and deletes abandoned uploads. */
export async function resolveIntents({ jobs }: Ledger): Promise<{ expired: number }> {
  const { catalog, uploads } = jobs;
  let expired = 0;
  for (let offset = 0, more = true; more; offset += PAGE) {
    const intents = await catalog.readIntents(STALE_AFTER_MS, offset, PAGE);
    more = intents.length === PAGE;
    for (const intent of intents) {
      const job = await jobs.read(intent.job);
      if (job) await catalog.put(job, 0, job.upload === intent.token ? intent : undefined);
      if (intent.ageMs < INTENT_EXPIRES_MS) continue;
      await uploads.drop(intent.job, intent.token);
      await catalog.dropIntent(intent);
      expired++;
    }
  }
  return { expired };
}
