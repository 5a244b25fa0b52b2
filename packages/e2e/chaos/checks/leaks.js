import { openStore } from '@spotbatch/checkpoint';
import { ask, until } from '@spotbatch/testbed';

const LIVE_WORK_KEYS = /^sb:job:.*:(lease:|held:|leases$)|^sb:\{names\}$|^sb:slots:.*:prioritized$/;
/** A deleted schedule's latest requests are kept against replays, and expire by themselves. */
const JOB_KEYS = /^sb:job:|^sb:schedule:(?!.*:requests$)|^sb:\{(catalog|schedules)\}/;
const LONG_AGO_MS = 30 * 86_400_000;

async function keysOf({ redis }) {
  const masters = await redis.masters();
  const lists = await Promise.all(masters.map((master) => ask(master, 'KEYS', 'sb:*')));
  return lists.flatMap((keys, at) => keys.map((key) => ({ key, master: masters[at] })));
}

/** What `find` still lists after the services have had time to clean up. */
async function leftAfterCleanup(find) {
  await until(async () => (await find()).length === 0, { timeoutMs: 40_000, intervalMs: 500 }).catch(() => {});
  return find();
}

/** Moves stored times back, so that every job's retention and every abandoned upload's time limit have run out. */
async function expireRetention(deployment) {
  for (const { key, master } of await keysOf(deployment)) {
    if (/^sb:job:\{[^}]*\}$/.test(key)) await ask(master, 'HINCRBY', key, 'endedAt', -LONG_AGO_MS);
  }
  for (const { key, master } of await keysOf(deployment)) {
    if (!/^sb:\{catalog\}:(due|intents)$/.test(key)) continue;
    for (const member of await ask(master, 'ZRANGE', key, 0, -1)) await ask(master, 'ZADD', key, 'XX', 0, member);
  }
}

/** Has all jobs deleted, which must have ended, and yields the keys and objects that stay. */
export async function* findLeaks(deployment) {
  const matching = async (pattern) =>
    (await keysOf(deployment)).map(({ key }) => key).filter((key) => pattern.test(key));
  for (const key of await leftAfterCleanup(() => matching(LIVE_WORK_KEYS))) yield `${key} outlives its job's end`;

  await expireRetention(deployment);
  const store = openStore(deployment.s3.url, { env: deployment.s3.env });
  const objects = async () => [...(await store.list('')), ...(await store.unfinished(''))].map(({ key }) => key);
  const left = await leftAfterCleanup(async () => [...(await matching(JOB_KEYS)), ...(await objects())]);
  store.close();
  for (const key of left) yield `${key} outlives its job's retention`;
}
