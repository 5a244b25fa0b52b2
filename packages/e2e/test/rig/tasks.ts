// Tasks that do as a test tells them, and keep their own record of it. RECORDS/JOB/orders.json maps an attempt
// (`3.1`), a unit (`3`) or all units (`*`) to an order. An attempt with no order runs until it gets one, or a signal.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineTask, PermanentError } from 'spotbatch/worker';

function spin(ms: number) {
  for (const end = performance.now() + ms; performance.now() < end; );
}

const ENDINGS = {
  succeed: ({ item, attempt }) => ({ item, attempt }),
  fail: ({ index }) => Promise.reject(new Error(`Unit ${index} was told to fail`)),
  failOtherwise: () => Promise.reject(new RangeError('Out of range')),
  refuse: () => Promise.reject(new PermanentError('This can never work')),
  refuseWithItem: ({ item }) => Promise.reject(new PermanentError(item)),
  overflow: () => 'x'.repeat(100_000),
  block: ({ params }) => spin(params.blockMs),
  spin: () => spin(Number.POSITIVE_INFINITY),
  exit: () => process.exit(3),
  killWorker: () => process.kill(process.ppid, 'SIGKILL') && new Promise(() => {}),
};

/** Appends are atomic, so the file's order is the true order of events across all workers. `pid` is the worker's. */
function recorder({ jobId, index, attempt, fence, idempotencyKey }) {
  return (event: string, order?: string) => {
    const entry = {
      event,
      order,
      index,
      attempt,
      fence,
      idempotencyKey,
      pid: process.ppid,
      runner: process.pid,
      at: Date.now(),
    };
    appendFileSync(join(process.env.RECORDS, jobId, 'records.jsonl'), `${JSON.stringify(entry)}\n`);
  };
}

async function run(unit) {
  const { index, attempt, params, signal } = unit;
  const dir = join(process.env.RECORDS, unit.jobId);
  const record = recorder(unit);
  record('start');
  signal.addEventListener('abort', () => record('signal'));
  if (params.workMs) await sleep(params.workMs);
  for (;;) {
    const orders = JSON.parse(readFileSync(join(dir, 'orders.json'), 'utf8'));
    const order = orders[`${index}.${attempt}`] ?? orders[index] ?? orders['*'] ?? 'hold';
    if (order in ENDINGS) {
      record('end', order);
      return ENDINGS[order](unit);
    }
    if (signal.aborted && order !== 'ignoreSignal') {
      record('end', 'leave');
      return 'left early';
    }
    if (order === 'linger') await unit.boundary(() => ({})).catch(() => record('unwound'));
    await sleep(15);
  }
}

/** Counts to `params.steps`, with a boundary and a record at each step. */
async function steps(unit) {
  const state = (await unit.restore()) ?? { step: 0 };
  while (state.step < unit.params.steps) {
    await sleep(unit.params.stepMs);
    recorder(unit)('step', String(++state.step));
    await unit.boundary(() => state);
  }
}

async function saveAndRun(unit) {
  await unit.restore();
  await unit.checkpoint({ attempt: unit.attempt });
  return run(unit);
}

const shortLease = { run, lease: '2s', stopTimeout: '1s' };

export default {
  shortLease: defineTask(shortLease),
  /** This task's signal fires so long after it is told to stop that the test decides when the attempt ends. */
  longStopTimeout: defineTask({ run, stopTimeout: '10m' }),
  exclusive: defineTask({ ...shortLease, exclusive: 'the-books' }),
  saving: defineTask({ ...shortLease, run: saveAndRun }),
  needsFile: ({ params }) => readFileSync(params.path, 'utf8'),
  plain: run,
  steps,
  savesOften: defineTask({ run: steps, checkpoint: { every: '100ms' } }),
};
