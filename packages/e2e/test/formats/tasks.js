// The tasks whose work is frozen in the fixtures. With HOLD set, they stop midway, which is when a fixture is taken.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const hold = () => process.env.HOLD && sleep(600_000);

export default {
  async shout({ item, index, params }) {
    if (process.env.HOLD && params.failAt === index) throw new RangeError(`No ${item}`);
    if (params.holdAt === index) await hold();
    return item.toUpperCase();
  },

  /** Tells whose state it was given, and under which key that was saved. */
  async tune(unit) {
    const own = { rate: unit.item.rate, key: unit.idempotencyKey };
    const restored = (await unit.restore()) ?? null;
    await unit.checkpoint(restored ?? own);
    await hold();
    return { ...own, restored };
  },

  async train(unit) {
    const restored = await unit.restore();
    if (restored) {
      const { step, weights, seen, big, since, files } = restored;
      const note = readFileSync(join(files.path, 'note.txt'), 'utf8');
      return { step, weights: [...weights], seen: [...seen], big: String(big), since: since.toISOString(), note };
    }
    const files = await unit.newDirectory();
    writeFileSync(join(files.path, 'note.txt'), 'kept');
    const state = {
      weights: new Float32Array([0.5, -2]),
      seen: new Map([['é', 1]]),
      big: 2n ** 70n,
      since: new Date(0),
    };
    await unit.checkpoint({ step: 7, ...state, files });
    await hold();
  },
};
