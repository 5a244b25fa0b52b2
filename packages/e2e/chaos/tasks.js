// The task file of a chaos run.

import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { command, defineTask } from 'spotbatch/worker';
import { hash, LEASE_MS, runRecorded, work } from './work.js';

const OPTIONS = { lease: `${LEASE_MS}ms`, stopTimeout: '1s' };
/** A task file is loaded in runners only. */
const PROCESSES = { runner: process.pid, worker: process.ppid };

const recorded = (run) => ({ ...OPTIONS, run: (unit) => runRecorded(run, unit, PROCESSES) });

/** The state at each step is known in advance, so that a restore can be checked byte for byte. */
async function train(unit, record) {
  const stateAt = (step) => ({ step, weights: Buffer.alloc(100_000, hash(unit.jobId, unit.index, step)) });
  let state = (await unit.restore()) ?? stateAt(0);
  record('restored', { step: state.step, isIntact: state.weights.equals(stateAt(state.step).weights) });
  while (state.step < unit.params.steps) {
    await sleep(40);
    state = stateAt(state.step + 1);
    if (state.step % 25 === 0) {
      const began = globalThis.trueTime();
      await unit.checkpoint(state);
      record('saved', { step: state.step, began });
    }
    await unit.boundary(() => state);
  }
}

export default {
  work: defineTask(recorded(work)),
  train: defineTask({ ...recorded(train), checkpoint: { every: '700ms' } }),
  program: command({
    ...OPTIONS,
    program: process.execPath,
    args: [fileURLToPath(new URL('program.js', import.meta.url)), String(PROCESSES.worker)],
    // The preload is for services, and would slow each start.
    env: { NODE_OPTIONS: undefined },
  }),
};
