import { openStore } from '@spotbatch/checkpoint';
import { ask, until } from '@spotbatch/testbed';

const OF_LIVE_WORK = /^sb:job:.*:(lease:|held:|leases$)|^sb:\{names\}$|^sb:slots:.*:prioritized$/;
/** A deleted schedule's latest requests are kept against replays, and expire by themselves. */
const OF_ANY_JOB = /^sb:job:|^sb:schedule:(?!.*:requests$)|^sb:\{(catalog|schedules)\}/;
const LONG_AGO_MS = 30 * 86_400_000;

async function keysOf({ redis }) {
  const masters = await redis.masters();
  const lists = await Promise.all(masters.map((master) => ask(master, 'KEYS', 'sb:*')));
  return lists.flatMap((keys, at) => keys.map((key) => ({ key, master: masters[at] })));
}

/** What `find` still lists after the services have had time to clean up. */
async function lingering(find) {
  await until(async () => (await find()).length === 0, { timeoutMs: 40_000, intervalMs: 500 }).catch(() => {});
  return find();
}

/** Makes every job's retention, and every abandoned upload's hour, a thing of the past. */
async function letTimePass(world) {
  for (const { key, master } of await keysOf(world)) {
    if (/^sb:job:\{[^}]*\}$/.test(key)) await ask(master, 'HINCRBY', key, 'endedAt', -LONG_AGO_MS);
  }
  for (const { key, master } of await keysOf(world)) {
    if (!/^sb:\{catalog\}:(due|intents)$/.test(key)) continue;
    for (const member of await ask(master, 'ZRANGE', key, 0, -1)) await ask(master, 'ZADD', key, 'XX', 0, member);
  }
}

/** For a world whose jobs have all ended. It deletes them. */
export async function* findLeaks(world) {
  const matching = async (pattern) => (await keysOf(world)).map(({ key }) => key).filter((key) => pattern.test(key));
  for (const key of await lingering(() => matching(OF_LIVE_WORK))) yield `${key} outlives its job's end`;

  await letTimePass(world);
  const store = openStore(world.s3.url, { env: world.s3.env });
  const objects = async () => [...(await store.list('')), ...(await store.unfinished(''))].map(({ key }) => key);
  const left = await lingering(async () => [...(await matching(OF_ANY_JOB)), ...(await objects())]);
  store.close();
  for (const key of left) yield `${key} outlives its job's retention`;
}
