import { setTimeout as sleep } from 'node:timers/promises';

const KILOBYTE = 'abcdefghij'.repeat(100);
const smallItem = (n) => ({ n });

/** What every contestant is given to do. `failures` is how many attempts fail among that many units. */
export const WORK = {
  empty: { item: smallItem, run: async () => {} },
  kilobyte: { item: (n) => ({ n, text: KILOBYTE }), run: async (item) => item },
  flaky: {
    item: smallItem,
    failures: (units) => Math.ceil(units / 10),
    async run(item, isFirstAttempt) {
      if (isFirstAttempt && item.n % 10 === 0) throw new Error('The first attempt fails');
    },
  },
  fiveMs: { item: smallItem, run: () => sleep(5) },
};

export const itemsFor = (work, units) => Array.from({ length: units }, (_, n) => WORK[work].item(n));

/** Milliseconds on a clock that all of the machine's processes share. */
export const machineTime = () => Number(process.hrtime.bigint()) / 1e6;
