import { setTimeout as sleep } from 'node:timers/promises';

const KILOBYTE = 'abcdefghij'.repeat(100);
const smallItem = (n) => ({ n });
const echo = { item: (n) => ({ n, text: KILOBYTE }), run: async (item) => item };

export const WAIT_MS = 1000;

/** Arithmetic that the compiler cannot leave out. */
export function compute({ rounds }) {
  let value = 1;
  for (let round = 0; round < rounds; round++) value = (Math.imul(value ^ (value >>> 15), 0x2c1b3c6d) + round) | 0;
  return value;
}

/**
 * What every contestant is given to do. `failures` is how many attempts fail among that many units. With `wantsResults`
 * a peer must keep or deliver each result, as spotbatch always does.
 */
export const WORK = {
  empty: { item: smallItem, run: async () => {} },
  kilobyte: { ...echo, wantsResults: true },
  kilobyteUnread: echo,
  flaky: {
    item: smallItem,
    failures: (units) => Math.ceil(units / 10),
    async run(item, isFirstAttempt) {
      if (isFirstAttempt && item.n % 10 === 0) throw new Error('The first attempt fails');
    },
  },
  fiveMs: { item: smallItem, run: () => sleep(5) },
  oneSecond: { run: () => sleep(WAIT_MS) },
  compute: { run: compute },
};

export const itemsFor = (work, units) => Array.from({ length: units }, (_, n) => WORK[work].item(n));

/** Milliseconds on a clock that all of the machine's processes share. */
export const machineTime = () => Number(process.hrtime.bigint()) / 1e6;
