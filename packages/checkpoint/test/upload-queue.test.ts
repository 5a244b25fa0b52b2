import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { paceWarnings } from '../src/interval/warnings.ts';
import { UploadQueue } from '../src/upload-queue.ts';

const MIB = 1024 * 1024;
const TICK_MS = 10;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A link that its uploads share equally, on a simulated clock. Each upload first waits out `latencyMs`. */
function link(mibPerSecond: number, latencyMs = 0) {
  const [queue, began] = [new UploadQueue(), performance.now()];
  const sending = new Map();
  const self = {
    queue,
    /** When each upload ended, in that order. */
    landed: new Map<string, number>(),
    allUploadsMs: null,
    save(attempt: string, mib: number, { workMs = 60_000, leftMs = null, isStuck = false } = {}) {
      const bytes = mib * MIB;
      void queue.ask({ attempt, bytes, workMs, leftMs }).then(() => {
        if (!isStuck) sending.set(attempt, { bytes, left: bytes, from: performance.now() + latencyMs });
      });
    },
    async run(ms: number) {
      for (let passed = 0; passed < ms; passed += TICK_MS) {
        await vi.advanceTimersByTimeAsync(TICK_MS);
        const active = [...sending].filter(([, { from }]) => from < performance.now());
        for (const [attempt, upload] of active) {
          upload.left -= (mibPerSecond * MIB * TICK_MS) / 1000 / active.length;
          if (upload.left > 0) continue;
          sending.delete(attempt);
          self.landed.set(attempt, performance.now() - began);
          self.allUploadsMs = await queue.giveBack({ attempt, sentBytes: upload.bytes });
        }
      }
      return [...self.landed.keys()];
    },
  };
  return self;
}

test('of eight last saves that share a slow link, as many land as fit, and the sum is warned of', async () => {
  const slow = link(4);
  for (let unit = 0; unit < 8; unit++) slow.save(`${unit}`, 16, { leftMs: 22_000, workMs: 60_000 * unit });
  expect(await slow.run(22_000)).toEqual(['0', '7', '6', '5', '4']);
  expect(slow.allUploadsMs / 1000).toBeCloseTo(32, 0);

  const pace = { intervalMs: 60_000, longestGapMs: 1, stallMs: 10, publishMs: 4000, noticeMs: 25_000 };
  expect(paceWarnings({ ...pace, allUploadsMs: slow.allUploadsMs })).toEqual([
    expect.stringMatching(/Saving all units of one worker takes 32/),
  ]);
  for (let unit = 1; unit < 8; unit++) await slow.queue.leave(`${unit}`);
  const allUploadsMs = await slow.queue.giveBack({ attempt: '0', sentBytes: null });
  expect(paceWarnings({ ...pace, allUploadsMs })).toEqual([]);
});

test('last saves go by work per byte before periodic ones, and one that cannot land goes after all', async () => {
  const slow = link(4);
  slow.save('first', 8);
  slow.save('periodic', 8, { workMs: 900_000 });
  slow.save('hopeless', 16, { workMs: 9_000_000, leftMs: 3000 });
  slow.save('large', 16, { workMs: 150_000, leftMs: 60_000 });
  slow.save('told late', 8, { workMs: 100_000 });
  void slow.queue.ask({ attempt: 'told late', bytes: 8 * MIB, workMs: 100_000, leftMs: 60_000 });
  expect(await slow.run(15_000)).toEqual(['first', 'told late', 'large', 'periodic', 'hopeless']);
});

test('small saves pass a huge one, and go side by side', async () => {
  const distant = link(100, 200);
  distant.save('huge', 10_000);
  for (let unit = 0; unit < 100; unit++) distant.save(`${unit}`, 0.01);
  distant.save('medium', 16);
  expect(await distant.run(700)).toHaveLength(101);
});

test('a fast link with a long round trip is kept full', async () => {
  const distant = link(200, 200);
  for (let unit = 0; unit < 100; unit++) distant.save(`${unit}`, 8);
  // The bytes alone take 4 s, and one at a time they would take 24 s.
  expect(await distant.run(6000)).toHaveLength(100);
});

test('a stuck upload holds up the others only until it is overdue, and one whose attempt left not at all', async () => {
  const slow = link(4);
  slow.save('stuck', 16, { isStuck: true });
  slow.save('next', 16);
  expect(await slow.run(14_000)).toEqual(['next']);
  slow.save('dead', 16, { isStuck: true });
  slow.save('last', 16);
  await slow.queue.leave('dead');
  expect(await slow.run(4100)).toEqual(['next', 'last']);
});

test('whatever the sizes and deadlines, every save lands and the link never idles', async () => {
  const save = fc.record({
    mib: fc.constantFrom(0.001, 1, 5, 40),
    workMs: fc.nat(100_000),
    leftMs: fc.option(fc.nat(3000)),
  });
  const landsAll = async (saves) => {
    const shared = link(50);
    for (const [unit, { mib, ...rest }] of saves.entries()) shared.save(`${unit}`, mib, rest);
    const ms = saves.reduce((sum, { mib }) => sum + 20 * mib + 2 * TICK_MS, 0);
    expect(await shared.run(ms)).toHaveLength(saves.length);
  };
  await fc.assert(fc.asyncProperty(fc.array(save, { maxLength: 12 }), landsAll), { seed: 9, numRuns: 40 });
});
