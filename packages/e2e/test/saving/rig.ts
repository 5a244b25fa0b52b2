import { join } from 'node:path';
import { openStore } from '@spotbatch/checkpoint';
import { startS3, tempDir, until } from '@spotbatch/testbed';
import { readCheckpoint } from 'spotbatch/checkpoints';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished } from 'vitest';
import { Rig } from '../rig/rig.ts';

export const TASKS = join(import.meta.dirname, 'tasks.ts');

/** A rig for the tasks in tasks.ts, which can also look into the store. */
class SavingRig extends Rig {
  s3;
  store;

  async open(onS3: boolean) {
    [this.s3] = await Promise.all([onS3 ? startS3() : undefined, this.start()]);
    if (this.s3) {
      Object.assign(this.system.env, this.s3.env, { SPOTBATCH_CHECKPOINTS: `${this.s3.url}/a prefix` });
      await this.coordinator.kill();
      await this.startCoordinator();
    }
    this.store = openStore(this.system.env.SPOTBATCH_CHECKPOINTS, { env: this.s3?.env });
  }

  /** A worker that is killed when the test ends. Its local copy of any state is lost with it. */
  async startWorker({ seats = 1, args = [], env = {} } = {}) {
    const starting = this.system.worker(TASKS, seats, { args, env: { TMPDIR: tempDir('worker'), ...env } });
    onTestFinished(async () => void (await (await starting).kill()));
    return starting;
  }

  kept(job, index = 0) {
    return this.client.checkpoints.ofUnit(job.id, index);
  }

  async numbers(job, index = 0) {
    return (await this.kept(job, index)).map(({ sequence }) => sequence);
  }

  /** Lets a `stepwise` job count on, and waits until that is committed. */
  async countTo(job, upTo: number, sequence = upTo) {
    job.order({ upTo });
    await until(async () => (await this.numbers(job))[0] === sequence, { what: `checkpoint ${sequence}` });
  }

  async pause(job) {
    await this.client.pause(job.id);
    await job.reaches({ state: 'paused', running: 0 });
  }

  /** The keys of all that the store holds of a job, unfinished uploads included. */
  async stored(job) {
    const prefixes = ['jobs', 'tmp'].map((area) => `${area}/default/${job.id}/`);
    const lists = await Promise.all(
      prefixes.flatMap((prefix) => [this.store.list(prefix), this.store.unfinished(prefix)]),
    );
    return lists.flatMap((list) => list.map(({ key }) => key)).sort();
  }

  /** Waits until the store holds the job's kept checkpoints, with their markers and pointers, and nothing else. */
  isTidy(job) {
    return until(async () => {
      const { items } = await this.client.checkpoints.list(job.id);
      const keys = items.flatMap(({ key }) => [key, key.replace(/state$/, 'committed')]);
      const pointers = items.flatMap(({ key, identity }) =>
        identity.item ? key.replace(/\d+\/[^/]+$/, `items/${identity.item}`) : [],
      );
      expect(await this.stored(job)).toEqual([...keys, ...new Set(pointers)].sort());
      return true;
    });
  }

  async flipByte(key: string) {
    const chunks = [];
    await this.store.get(key, (chunk) => void chunks.push(Buffer.from(chunk)));
    const bytes = Buffer.concat(chunks);
    bytes[bytes.length - 1] ^= 1;
    await this.store.put(key, bytes);
  }

  /** The output of a command that must succeed. */
  async output(...args) {
    const { code, stdout, stderr } = await this.system.command(args);
    expect(code, stderr).toBe(0);
    return stdout;
  }

  async download(job, ...args) {
    const folder = tempDir('download');
    await this.output('checkpoints', 'download', job.id, ...args, '--output', folder);
    return readCheckpoint(folder);
  }
}

export function useSavingRig({ onS3 = false } = {}): SavingRig {
  const rig = new SavingRig();
  beforeAll(() => rig.open(onS3));
  beforeEach(({ onTestFailed }) => {
    onTestFailed(() => console.error(rig.system.logs()));
    return () => rig.tidy();
  });
  afterAll(() => Promise.all([rig.stop(), rig.s3?.stop()]));
  return rig;
}

export const stepsOf = (records) => records.map(({ step }) => step);

/** The step from which the first attempt of a worker went on. */
export const resumedAt = async (job, worker) =>
  (await until(() => job.starts.find(({ pid }) => pid === worker.pid))).step;
