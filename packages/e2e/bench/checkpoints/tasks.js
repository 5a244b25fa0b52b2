import { randomFillSync } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { open, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineTask } from 'spotbatch/worker';
import { machineTime } from '../work.js';

const record = ({ params }, fields) =>
  appendFileSync(params.records, `${JSON.stringify({ ...fields, pid: process.ppid, at: machineTime() })}\n`);

async function writeNoise(path, size) {
  const [file, block] = [await open(path, 'w'), Buffer.alloc(2 ** 20)];
  for (let left = size; left > 0; left -= block.length)
    await file.write(randomFillSync(block), 0, Math.min(left, block.length));
  await file.close();
}

let peakBytes = 0;

/** Sampled, because the system's own peak starts from that of the process that started the worker. */
function watchMemory() {
  setInterval(() => {
    peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
  }, 5).unref();
}

export default {
  /** The first attempt saves files of `params.sizes`, and the second restores them. */
  async directory(unit) {
    watchMemory();
    const restored = await unit.restore();
    if (!restored) {
      const folder = await unit.newDirectory();
      for (const [at, size] of unit.params.sizes.entries()) await writeNoise(join(folder.path, String(at)), size);
      await unit.checkpoint(folder);
      await rm(folder.path, { recursive: true });
      throw new Error('On to the restore');
    }
    let bytes = 0;
    for (const name of await readdir(restored.path)) bytes += (await stat(join(restored.path, name))).size;
    return { bytes, peakMiB: Math.max(peakBytes, process.memoryUsage.rss()) / 2 ** 20 };
  },

  idle: defineTask({
    checkpoint: { every: '1d' },
    async run(unit) {
      const state = { step: 0 };
      const began = performance.now();
      while (state.step++ < unit.params.steps) await unit.boundary(() => state);
      return (1000 * (performance.now() - began)) / unit.params.steps;
    },
  }),

  /** Its boundary throws as soon as its last save is committed. */
  async handover(unit) {
    record(unit, { event: 'claimed' });
    const state = (await unit.restore()) ?? { step: 0 };
    record(unit, { event: 'restored' });
    try {
      for (; ; state.step++) await sleep(5).then(() => unit.boundary(() => state));
    } finally {
      record(unit, { event: 'committed' });
    }
  },

  /** Keeps its own account of the work that it has done. Saving stalls it for `params.stallMs`. */
  mortal: defineTask({
    lease: '1s',
    async run(unit) {
      const state = (await unit.restore()) ?? { workedMs: 0 };
      record(unit, { event: 'restored', ...state });
      for (;;) {
        const began = performance.now();
        await sleep(10);
        state.workedMs += performance.now() - began;
        await unit.boundary(() => sleep(unit.params.stallMs, state));
      }
    },
  }),
};
