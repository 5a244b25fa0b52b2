import { setTimeout as sleep } from 'node:timers/promises';
import { ask, treeOf, until } from '@spotbatch/testbed';
import { signalProcess } from './child-processes.js';

const MINUTE = 60_000;
const NO_RENEWALS = { mayCostLease: true, stopsRenewals: true };
const ANY_SERVICE = ['worker', 'worker', 'coordinator', 'scheduler'];
/** A runner sets its title only once it has loaded, and can be hit before that too. */
const RUNNER = /^spotbatch-runner|runner-process\.js$/;
const LAUNCHER = /^task-launcher/;
/** How far back a replica may be when its master dies, and how long leases take to be compared with the ledger. */
const FAILOVER_MARGIN_MS = 8000;

/** Some faults end before a lease does, and some after. */
const waitRandomly = (random) => sleep(random.oneIn(3) ? random.between(3500, 7000) : random.between(200, 2000));

const throughProxy = (proxy, traits, begin) => ({
  ...traits,
  async inject(service, random) {
    begin(service[proxy], random);
    await waitRandomly(random);
    service[proxy].restore();
  },
});

const proxyFaults = (server, proxy, traits) => ({
  [`cut ${server}`]: throughProxy(proxy, traits, (link) => link.cut()),
  [`stall ${server}`]: throughProxy(proxy, traits, (link) => link.blackHole()),
  [`delay ${server}`]: throughProxy(proxy, { ...traits, stopsRenewals: false }, (link, random) =>
    link.addLatency(random.between(20, 900)),
  ),
  [`drop ${server} replies`]: throughProxy(proxy, traits, (link) => link.dropReplies()),
});

/** The pause lets the worker start another, so that not every runner is a new one. */
const killing = (childTitle) => ({
  kinds: ['worker'],
  childTitle,
  async inject({ child }, random) {
    signalProcess(child, 'SIGKILL');
    await sleep(random.between(0, 1500));
  },
});

const ending = (how) => ({
  kinds: ANY_SERVICE,
  mayCostLease: true,
  async inject(service, random) {
    await service.end(how);
    await sleep(random.between(0, 1500));
    await service.launch();
  },
});

/**
 * `inject` acts on one service of one of the fault's `kinds`, or with no kinds on Redis, and resolves when the fault is over.
 * - `childTitle`: the fault is for a child process of the service, and can coincide with a fault of the service itself.
 * - `isContinuous`: the fault seldom has an effect, so it is repeated throughout a run instead of taking turns.
 * - `mayCostLease`, `stopsRenewals`: what the checks are to expect of a worker that has the fault.
 */
export const FAULTS = {
  kill: ending('kill'),
  terminate: ending('stop'),
  freeze: {
    kinds: ANY_SERVICE,
    ...NO_RENEWALS,
    async inject(service, random) {
      service.process.signal('SIGSTOP');
      await waitRandomly(random);
      service.process.signal('SIGCONT');
    },
  },
  'skew clock': {
    kinds: ANY_SERVICE,
    async inject(service, random) {
      service.skew(random.pick([-1, 1]) * random.between(2, 10) * MINUTE);
      await sleep(random.between(2000, 6000));
      service.skew(0);
    },
  },

  'kill runner': killing(RUNNER),
  'kill launcher': killing(LAUNCHER),
  'freeze runner': {
    kinds: ['worker'],
    childTitle: RUNNER,
    async inject({ worker, child }, random) {
      signalProcess(child, 'SIGSTOP');
      await waitRandomly(random);
      // By now the worker may have killed the runner, whose pid is then no longer ours to signal.
      if (worker.alive && treeOf(worker.pid).includes(child)) signalProcess(child, 'SIGCONT');
    },
  },

  ...proxyFaults('Redis', 'redisProxy', { kinds: ANY_SERVICE, ...NO_RENEWALS }),
  // A longer loss tends to cost the lease, and reaping then hides whatever a replayed claim has leaked.
  'lose one Redis reply': {
    kinds: ['worker'],
    isContinuous: true,
    async inject({ redisProxy }) {
      const { dropped } = redisProxy;
      redisProxy.dropReplies();
      // An idle worker may ask nothing.
      await until(() => redisProxy.dropped > dropped, { timeoutMs: 300, intervalMs: 5 }).catch(() => {});
      redisProxy.restore();
    },
  },
  ...proxyFaults('S3', 's3Proxy', { kinds: ['worker'] }),

  'flush scripts': {
    inject: ({ redis }) => Promise.all(redis.servers.map((server) => ask(server, 'SCRIPT', 'FLUSH'))),
  },
  'fill Redis': {
    mayCostLease: true,
    async inject({ redis }, random) {
      const master = random.pick(await redis.masters());
      const used = Number(/used_memory:(\d+)/.exec(await ask(master, 'INFO', 'memory'))[1]);
      await ask(master, 'CONFIG', 'SET', 'maxmemory', used + 1e6);
      // On a cluster, only some names belong to this master.
      let tries = 0;
      await until(() => ask(master, 'SETRANGE', `filler-${++tries}`, 4e6, 'x'), { intervalMs: 0 });
      await waitRandomly(random);
      await ask(master, 'CONFIG', 'SET', 'maxmemory', 0);
    },
  },
  'crash Redis': {
    mayCostLease: true,
    async inject({ redis, failovers }, random) {
      const master = random.pick(await redis.masters());
      const from = Date.now() - FAILOVER_MARGIN_MS;
      await master.kill();
      // A master that returns in mid-failover can take writes that are then thrown away, which is a stated limit.
      if (redis.layout === 'single') await waitRandomly(random);
      else await until(() => redis.isReplacedAsMaster(master), { what: 'a failover', intervalMs: 200 });
      await master.restart();
      await redis.untilHealthy();
      if (redis.layout !== 'single') failovers.push({ from, to: Date.now() + FAILOVER_MARGIN_MS });
    },
  },
};

/** Undefined if the worker is starting, or has no child with this title. */
function pickChild(service, title, random) {
  const children = service.isReady ? treeOf(service.process.pid, title) : [];
  return children.length > 0 ? { worker: service.process, child: random.pick(children) } : undefined;
}

/** Injects one fault after another until `end`. Several of these run at once, and list theirs in `deployment.faults`. */
export async function injectFaults(deployment, { names, random, end, onFault }) {
  while (Date.now() < end) {
    await sleep(random.between(100, 700));
    const name = random.pick(names);
    const { kinds, childTitle, inject, mayCostLease, stopsRenewals } = FAULTS[name];
    const service = kinds && random.pick(deployment.all(random.pick(kinds)));
    const own = random.fork();
    const target = childTitle ? pickChild(service, childTitle, own) : (service ?? deployment);
    const key = target?.child ?? target;
    if (!target || deployment.busyTargets.has(key)) continue;
    deployment.busyTargets.add(key);
    const pids = { service: service?.process.pid, child: target.child };
    const fault = { name, ...pids, mayCostLease, stopsRenewals, from: Date.now() };
    deployment.faults.push(fault);
    onFault(name, [service?.name, target.child].filter(Boolean).join(', process '));
    await inject(target, own);
    fault.to = Date.now();
    deployment.busyTargets.delete(key);
  }
}
