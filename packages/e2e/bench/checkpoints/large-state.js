import { createHash, randomFillSync, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Checkpointer, deleteJob, MemoryLedger } from '@spotbatch/checkpoint';
import { millisecondsOf } from '../deployment.js';

const STATE_BYTES = 256 * 2 ** 20;
const SAVES = 3;

const newState = (bench) => randomFillSync(new Uint8Array(bench.scaled(STATE_BYTES)));
const meanOf = (figures) => figures.reduce((sum, figure) => sum + figure) / figures.length;

/** What a task would do by itself: hash, upload in parts, and copy, with nothing else going on. */
export async function blockingSaveMs(bench) {
  const [{ store }, state, times] = [bench, newState(bench), []];
  while (times.length < SAVES) {
    const [temporary, final] = [`plain/${randomUUID()}`, `plain/${randomUUID()}`];
    const save = async () => {
      createHash('sha256').update(state).digest();
      await store.put(temporary, state);
      await store.copy({ key: temporary, size: state.length }, final);
    };
    times.push(await millisecondsOf(save));
    await store.delete([temporary, final]);
  }
  return meanOf(times);
}

/** The mean over an attempt's first saves, of which the very first also pays for fresh memory. */
export async function backgroundSave(bench) {
  const [{ store }, weights] = [bench, newState(bench)];
  const address = { team: 'bench', job: randomUUID(), incarnation: '1', unit: 0 };
  const attempt = new Checkpointer({ address, ...new MemoryLedger().claim(), store: () => store });
  const [stalls, publishes] = [[], []];
  while (stalls.length < SAVES) {
    stalls.push(await millisecondsOf(() => attempt.save({ step: stalls.length, weights })));
    publishes.push(await millisecondsOf(() => attempt.settled()));
    // Lets the temporary key go, which is outside the other contestant's time too.
    while ((await store.list(`tmp/bench/${address.job}/`)).length > 0) await sleep(20);
  }
  const { saves, saveError } = attempt.measurements();
  if (saves !== SAVES) throw new Error(`Only ${saves} saves landed: ${saveError}`);
  await attempt.close();
  while (!(await deleteJob(store, address)).done);
  return { stallMs: meanOf(stalls), publishMs: meanOf(publishes) };
}
