// Tasks that count, as far as RECORDS/JOB/orders.json lets them:
//   upTo     the last step that may be taken
//   finish   whether to succeed there
//   final    whether to save the state as final first, without awaiting that
//   failAt   the step after which to throw
//   holdFromAttempt  the first attempt that takes no step
//   unready  whether to throw before restoring
//   folder   a directory to save with the count
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineTask, directory, stream } from 'spotbatch/worker';
import example from '../../../../examples/train/tasks.ts';

const ordersOf = (unit) => JSON.parse(readFileSync(join(process.env.RECORDS, unit.jobId, 'orders.json'), 'utf8'));

function record({ jobId, index, attempt }, event: string, step: number) {
  const entry = { event, step, index, attempt, pid: process.ppid };
  appendFileSync(join(process.env.RECORDS, jobId, 'records.jsonl'), `${JSON.stringify(entry)}\n`);
}

const counter = (afterStep) => async (unit) => {
  const { fillerBytes = 1000, resaves, paceMs = 0 } = unit.params;
  if (ordersOf(unit).unready) throw new Error('The database is away');
  const state = (await unit.restore()) ?? { step: 0, filler: new Uint8Array(fillerBytes) };
  record(unit, 'start', state.step);
  if (resaves) await unit.checkpoint(state);
  for (;;) {
    const { upTo = 0, finish, final, failAt, folder, holdFromAttempt } = ordersOf(unit);
    if (folder) Object.assign(state, { folder: directory(folder), log: stream(() => [`step ${state.step}`]) });
    if (state.step === failAt) throw new Error(`Cannot go on from step ${failAt}`);
    if (finish && state.step >= upTo) {
      if (final) void unit.checkpoint(state, { final });
      return state.step;
    }
    if (state.step < upTo && unit.attempt < (holdFromAttempt ?? Infinity)) {
      if (paceMs) await sleep(paceMs);
      state.filler.fill(++state.step);
      record(unit, 'step', state.step);
      await afterStep?.(unit, state);
    } else await sleep(15);
    await unit.boundary(() => state);
  }
};

/** The example, held back while the job has a file named `slowly`, so that a test has time to disturb it. */
function train(unit) {
  const slowly = join(process.env.RECORDS, unit.jobId, 'slowly');
  const { index, item, params, progress, checkpoint } = unit;
  async function restore() {
    const state = await unit.restore();
    record(unit, 'start', state?.step ?? 0);
    return state;
  }
  async function boundary(getState) {
    await unit.boundary(getState);
    if (existsSync(slowly)) await sleep(20);
  }
  return example.train({ index, item, params, progress, checkpoint, restore, boundary });
}

const lease = '2s';
const NO_TIMED_SAVES = { every: '1d' };

export default {
  /** Commits each step before it takes the next, so that checkpoint N holds step N. */
  stepwise: defineTask({ run: counter((unit, state) => unit.checkpoint(state)), lease, checkpoint: NO_TIMED_SAVES }),
  background: defineTask({ run: counter(undefined), lease, checkpoint: { every: '50ms' } }),
  /** Saves only when it is told to stop. */
  lastMinute: defineTask({ run: counter(undefined), checkpoint: NO_TIMED_SAVES }),
  /** Its state has the version in the worker's STATE_VERSION. */
  versioned: defineTask({
    run: counter((unit, state) => unit.checkpoint(state)),
    checkpoint: { ...NO_TIMED_SAVES, version: process.env.STATE_VERSION ?? 1 },
  }),
  stateless() {},
  tuned: counter(undefined),
  train: defineTask({ run: train, lease, checkpoint: { max: '200ms' } }),
};
