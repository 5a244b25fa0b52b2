import { setTimeout as sleep } from 'node:timers/promises';
import { ask, until } from '@spotbatch/testbed';

const MINUTE = 60_000;
const ANY = ['worker', 'worker', 'coordinator', 'scheduler'];
/** How far back a replica may be when its master dies, and how long leases take to be compared with the ledger. */
const FAILOVER_MARGIN_MS = 8000;

/** Some end before a lease does, and some after. */
const aWhile = (dice) => sleep(dice.oneIn(3) ? dice.between(3500, 7000) : dice.between(200, 2000));

const throughProxy = (proxy, kinds, begin) => ({
  kinds,
  async inject(service, dice) {
    begin(service[proxy], dice);
    await aWhile(dice);
    service[proxy].restore();
  },
});

const proxyFaults = (server, proxy, kinds) => ({
  [`cut ${server}`]: throughProxy(proxy, kinds, (link) => link.cut()),
  [`stall ${server}`]: throughProxy(proxy, kinds, (link) => link.blackHole()),
  [`delay ${server}`]: throughProxy(proxy, kinds, (link, dice) => link.addLatency(dice.between(20, 900))),
  [`drop ${server} replies`]: throughProxy(proxy, kinds, (link) => link.dropReplies()),
});

const ending = (how) => ({
  kinds: ANY,
  async inject(service, dice) {
    await service.end(how);
    await sleep(dice.between(0, 1500));
    await service.revive();
  },
});

/**
 * Each strikes one service of one of its `kinds`, or with no kinds Redis, and resolves when it has been lifted. One that
 * `isSteady` seldom hits what it aims at, so it is repeated throughout a run instead of taking turns with the others.
 */
export const FAULTS = {
  kill: ending('kill'),
  terminate: ending('stop'),
  freeze: {
    kinds: ANY,
    async inject(service, dice) {
      service.process.signal('SIGSTOP');
      await aWhile(dice);
      service.process.signal('SIGCONT');
    },
  },
  'skew clock': {
    kinds: ANY,
    async inject(service, dice) {
      service.skew(dice.pick([-1, 1]) * dice.between(2, 10) * MINUTE);
      await sleep(dice.between(2000, 6000));
      service.skew(0);
    },
  },
  ...proxyFaults('Redis', 'redisProxy', ANY),
  // A longer loss tends to cost the lease, and reaping then hides whatever a replayed claim has leaked.
  'lose one Redis reply': {
    kinds: ['worker'],
    isSteady: true,
    async inject({ redisProxy }) {
      const { dropped } = redisProxy;
      redisProxy.dropReplies();
      // An idle worker may ask nothing.
      await until(() => redisProxy.dropped > dropped, { timeoutMs: 300, intervalMs: 5 }).catch(() => {});
      redisProxy.restore();
    },
  },
  ...proxyFaults('S3', 's3Proxy', ['worker']),

  'flush scripts': {
    inject: ({ redis }) => Promise.all(redis.servers.map((server) => ask(server, 'SCRIPT', 'FLUSH'))),
  },
  'fill Redis': {
    async inject({ redis }, dice) {
      const master = dice.pick(await redis.masters());
      const used = Number(/used_memory:(\d+)/.exec(await ask(master, 'INFO', 'memory'))[1]);
      await ask(master, 'CONFIG', 'SET', 'maxmemory', used + 1e6);
      // On a cluster, only some names belong to this master.
      let tries = 0;
      await until(() => ask(master, 'SETRANGE', `ballast-${++tries}`, 4e6, 'x'), { intervalMs: 0 });
      await aWhile(dice);
      await ask(master, 'CONFIG', 'SET', 'maxmemory', 0);
    },
  },
  'crash Redis': {
    async inject({ redis, failovers }, dice) {
      const master = dice.pick(await redis.masters());
      const from = Date.now() - FAILOVER_MARGIN_MS;
      await master.kill();
      // A master that returns in mid-failover can take writes that are then thrown away, which is a stated limit.
      if (redis.layout === 'single') await aWhile(dice);
      else await until(() => redis.isDeposed(master), { what: 'a failover', intervalMs: 200 });
      await master.restart();
      await redis.whole();
      if (redis.layout !== 'single') failovers.push({ from, to: Date.now() + FAILOVER_MARGIN_MS });
    },
  },
};

/** Injects one fault after another until `end`. Several of these run at once. */
export async function injectFaults(world, { names, dice, end, onFault }) {
  while (Date.now() < end) {
    await sleep(dice.between(100, 700));
    const name = dice.pick(names);
    const { kinds, inject } = FAULTS[name];
    const victim = kinds ? dice.pick(world.all(dice.pick(kinds))) : world;
    const own = dice.fork();
    if (victim.isBusy) continue;
    victim.isBusy = true;
    onFault(name, victim.name);
    await inject(victim, own);
    victim.isBusy = false;
  }
}
