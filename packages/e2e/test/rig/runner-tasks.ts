// Tasks for the tests of runners. Each writes what it does to RECORDS/events.jsonl.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { command, defineTask } from 'spotbatch/worker';

const inRecords = (name: string) => join(process.env.RECORDS, name);
const record = (event: string, fields = {}) =>
  appendFileSync(inRecords('events.jsonl'), `${JSON.stringify({ event, runner: process.pid, ...fields })}\n`);
const started = ({ jobId, index, attempt }) => record('start', { job: jobId, index, attempt });
const isReleased = ({ jobId }) => existsSync(inRecords(`${jobId}.released`));
const forEver = () => new Promise(() => {});

function spin(ms: number) {
  for (const end = performance.now() + ms; performance.now() < end; );
}

/** Ways to break a runner. Each acts in a later turn of the event loop, where nothing shows which attempt caused it. */
const POISONS = {
  rejection: () => void Promise.reject(new Error('A secret of the poisoned team')),
  exception() {
    throw new Error('A secret of the poisoned team');
  },
  exit: () => process.exit(3),
  segfault: () => process.kill(process.pid, 'SIGSEGV'),
  heap() {
    for (const kept = []; ; ) kept.push(new Array(100_000).fill(kept.length));
  },
  loop: () => spin(Number.POSITIVE_INFINITY),
};

/** Waits until the test releases its job. An item that names a poison applies that instead. */
async function wait(unit) {
  started(unit);
  if (unit.item in POISONS) {
    while (!existsSync(inRecords(`${unit.jobId}.armed`))) await sleep(20);
    setImmediate(POISONS[unit.item]);
    await forEver();
  }
  while (!isReleased(unit)) await sleep(20, undefined, { signal: unit.signal });
  return process.pid;
}

export async function setup({ task, team }) {
  if (task === 'unprepared') throw new Error('The model is missing');
  if (task === 'neverPrepared') await forEver();
  await sleep(10);
  record('setup', { task, team });
}

export async function teardown() {
  await sleep(10);
  record('teardown');
}

process.on('SIGTERM', async () => {
  await sleep(Number(process.env.FLUSH_MS ?? 0));
  record('SIGTERM');
  process.exit(0);
});
process.on('exit', () => record('exit'));

export default {
  wait: defineTask({ run: wait, lease: '4s', stopTimeout: '2s' }),
  waitLong: wait,
  unprepared: wait,
  neverPrepared: defineTask({ run: wait, lease: '2s' }),
  program: command({
    program: 'sh',
    args: [
      '-c',
      'echo >> "$RECORDS/$0.starts"; until [ -e "$RECORDS/$0.released" ]; do sleep 0.05; done',
      '{params.job}',
    ],
  }),

  /** Computes until two runners have been seen to, so that the test does not depend on the machine's speed. */
  async compute(unit) {
    if (unit.params.awaitsFirst) await sleep(1);
    started(unit);
    if (!isReleased(unit)) spin(50);
    return process.pid;
  },

  /** It waits at first, and so comes to share a runner. Then it computes between boundaries. */
  train: defineTask({
    checkpoint: { every: '200ms' },
    async run(unit) {
      const state = (await unit.restore()) ?? { step: 0 };
      started(unit);
      while (!existsSync(inRecords(`${unit.jobId}.armed`))) await sleep(20);
      while (!isReleased(unit)) {
        spin(20);
        record('step', { job: unit.jobId, index: unit.index, step: ++state.step });
        await unit.boundary(() => state);
      }
    },
  }),

  /** Unit 0 ends in the same turn of the event loop in which unit 1 begins to block. */
  siblings: defineTask({
    lease: '1h',
    async run(unit) {
      started(unit);
      globalThis.armed ??= (async () => {
        while (!existsSync(inRecords(`${unit.jobId}.armed`))) await sleep(20);
      })();
      await globalThis.armed;
      if (unit.index === 0) return;
      await new Promise((resolve) => process.nextTick(resolve));
      while (!isReleased(unit));
    },
  }),

  /** Saves at a boundary, and then holds the event loop. A later attempt gives back what it restored. */
  saveThenBlock: defineTask({
    lease: '2s',
    checkpoint: { every: '100ms' },
    async run(unit) {
      const restored = await unit.restore();
      if (unit.attempt > 1) return restored ?? 'nothing';
      spin(150);
      await unit.boundary(() => 'before the long step');
      spin(Number.POSITIVE_INFINITY);
    },
  }),

  async endTransferThread(unit) {
    if (unit.attempt > 1) return { ...(await unit.restore()), nextRunner: process.pid };
    const threadStarted = once(process, 'worker');
    await unit.checkpoint({ firstRunner: process.pid });
    const [thread] = await threadStarted;
    await thread.terminate();
    await unit.checkpoint('never committed');
  },

  chdir({ params }) {
    process.chdir(params.to);
    return process.cwd();
  },

  /** Its child leaves quietly on SIGTERM, as many trainers do. */
  async runChild(unit) {
    const running = promisify(execFile)('sh', ['-c', 'trap "exit 0" TERM; while :; do sleep 0.05; done']);
    record('child', { job: unit.jobId, pid: running.child.pid });
    await running;
  },

  async leaveChild(unit) {
    record('child', { job: unit.jobId, pid: spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }).pid });
    for (;;) await unit.boundary().then(() => sleep(20));
  },

  failWithChild(unit) {
    record('child', { job: unit.jobId, pid: spawn('sleep', ['600'], { stdio: 'ignore' }).pid });
    throw new Error('It gave up on its child');
  },

  /** It leaves behind what ends its runner once another attempt has started there. */
  async leaveTrap(unit) {
    started(unit);
    if (unit.item in POISONS) {
      globalThis.trap = () => setImmediate(POISONS[unit.item]);
      return;
    }
    globalThis.trap?.();
    await sleep(100);
  },
};
