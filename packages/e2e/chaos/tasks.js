// The tasks of a chaos run. Each attempt keeps its own record, which the checks hold against what the API says.
import { createHash } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineTask } from 'spotbatch/worker';

const hash = (...parts) => createHash('sha256').update(parts.join(' ')).digest();

function recorded(run) {
  const wrapped = async (unit) => {
    const { jobId: job, index, fence, period } = unit;
    const record = (event, fields) => {
      const entry = { event, job, index, fence, at: globalThis.trueTime(), ...fields };
      appendFileSync(process.env.CHAOS_RECORDS, `${JSON.stringify(entry)}\n`);
    };
    record('start', { period });
    try {
      await run(unit, record);
      record('end', { returned: true });
      return { fence, item: unit.item };
    } catch (error) {
      record('end', { failed: error.code === 'PLANNED' });
      throw error;
    }
  };
  return { run: wrapped, lease: '3s', stopTimeout: '1s' };
}

async function work({ jobId, index, attempt, params }) {
  const [luck, length] = hash(jobId, index, attempt);
  await sleep((params.mostMs * length) / 255);
  if (luck < 256 * params.failing) throw Object.assign(new Error('A planned failure'), { code: 'PLANNED' });
}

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
};
