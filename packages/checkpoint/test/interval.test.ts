import { describe, expect, test } from 'vitest';
import { decayed, LOSS_DECAY_MS, meanBetweenLosses, paceWarnings, plan, SaveTimer } from '../src/interval/index.ts';
import { bestWithHindsight, simulate } from '../src/interval/simulation.ts';

const [MINUTE, HOUR] = [60_000, 3_600_000];
const percent = (share) => (100 * share).toFixed(1);

test('the plan for a 30 s save and a reclaim every 4 hours', () => {
  const { best, curve } = plan({ stallMs: 30_000, meanBetweenLossesMs: 4 * HOUR });
  expect([(best.intervalMs / MINUTE).toFixed(1), percent(best.stalls), percent(best.redone)]).toEqual([
    '15.5',
    '3.2',
    '3.2',
  ]);
  const at = (minutes) => percent(curve.find(({ intervalMs }) => intervalMs === minutes * MINUTE).total);
  expect([at(60), at(15), at(5)]).toEqual(['13.3', '6.5', '11.0']);
  expect(Math.min(...curve.map(({ total }) => total))).toBe(best.total);
});

describe('the mean between losses', () => {
  test('is the prior until the fleet outweighs it', () => {
    expect(meanBetweenLosses({ workerHours: 0, events: 0 })).toEqual({ meanMs: 4 * HOUR, measured: false });
    expect(meanBetweenLosses({ workerHours: 96, events: 99 })).toEqual({ meanMs: HOUR, measured: true });
    expect(meanBetweenLosses({ workerHours: 20, events: 0 })).toEqual({ meanMs: 24 * HOUR, measured: true });
  });

  test('forgets, and ignores a clock that went back', () => {
    const history = { workerHours: 100, events: 200 };
    expect(decayed(history, LOSS_DECAY_MS).events).toBeCloseTo(200 / Math.E);
    expect(decayed(history, -HOUR)).toEqual(history);
    expect(meanBetweenLosses(decayed(history, 30 * LOSS_DECAY_MS)).meanMs).toBeCloseTo(4 * HOUR, 0);
  });
});

describe('the timer', () => {
  const measured = (options, publishMs = 0) => {
    const timer = new SaveTimer(0, options);
    timer.stalled(1000, 1500, 100);
    timer.published(publishMs, 100);
    return timer;
  };

  test('saves early to measure, and then by the formula', () => {
    expect(new SaveTimer(50).dueAt(4 * HOUR)).toBe(1050);
    expect(measured().dueAt(4 * HOUR)).toBe(1500 + 120_000);
    expect(measured().intervalMs(HOUR)).toBe(60_000);
  });

  test('keeps to its bounds, but never goes below a publish', () => {
    expect(measured({ minMs: 200_000 }).intervalMs(4 * HOUR)).toBe(200_000);
    expect(measured({ maxMs: 9000 }).intervalMs(4 * HOUR)).toBe(9000);
    expect(measured({ fixedMs: 7000 }).intervalMs(4 * HOUR)).toBe(7000);
    expect(measured({}, 300_000).intervalMs(4 * HOUR)).toBe(300_000);
    expect(measured({ maxMs: 9000 }, 10_000).intervalMs(4 * HOUR)).toBe(10_000);
    expect(new SaveTimer(0, { minMs: 5000 }).dueAt(HOUR)).toBe(5000);
  });

  test('smooths noise, and follows growth at once', () => {
    const timer = measured();
    timer.stalled(0, 700, 110);
    expect(timer.stallMs).toBe(600);
    timer.stalled(0, 5000, 1000);
    expect(timer.stallMs).toBe(5000);
  });

  test.each([[{ fixedMs: 1, minMs: 1 }], [{ minMs: 2, maxMs: 1 }], [{ maxMs: Number.NaN }], [{ fixedMs: -1 }]])(
    'refuses %o',
    (options) => {
      expect(() => new SaveTimer(0, options)).toThrow(/checkpoint interval/);
    },
  );
});

test('warnings name distant boundaries and a save that nears the notice', () => {
  const pace = { intervalMs: 5000, longestGapMs: 100, stallMs: 10, publishMs: 1000, noticeMs: 30_000 };
  expect(paceWarnings(pace)).toEqual([]);
  expect(paceWarnings({ ...pace, longestGapMs: 60_000, publishMs: 25_000 })).toEqual([
    expect.stringContaining('up to 1m apart'),
    expect.stringContaining('takes 25s'),
  ]);
});

describe('simulated reclaims, with a 30 s write', () => {
  // The benchmark repeats this with the ratios that it measures.
  const usual = { seed: 1, writeMs: 30_000, stallRatio: 0.1, publishRatio: 1.25, meanMs: 4 * HOUR, trials: 100 };

  test('the best blocking interval loses what theory says', () => {
    const { total } = simulate({ ...usual, stallRatio: 1, publishRatio: 0, interval: { fixedMs: 15.5 * MINUTE } });
    expect(total).toBeGreaterThan(0.06);
    expect(total).toBeLessThan(0.068);
  });

  test('background saves lose less than half of that', () => {
    expect(simulate(usual).total).toBeLessThan(0.032);
  });

  test.each([
    ['a mean of 30 minutes', { meanMs: 30 * MINUTE }],
    ['a mean of 24 hours', { meanMs: 24 * HOUR }],
    ['a mean of 24 hours and one worker to learn from', { meanMs: 24 * HOUR, workers: 1, trials: 300 }],
    ['a state that grows tenfold', { growth: 10 }],
  ])('with %s, tuning comes within 15%% of hindsight', (_, change) => {
    const scenario = { ...usual, ...change };
    expect(simulate(scenario).total).toBeLessThan(1.15 * bestWithHindsight(scenario).total);
  });

  test('staying at the prior would not', () => {
    const scenario = { ...usual, meanMs: 30 * MINUTE };
    const fixedMs = Math.sqrt(2 * 3000 * 4 * HOUR);
    expect(simulate({ ...scenario, interval: { fixedMs } }).total).toBeGreaterThan(
      1.15 * bestWithHindsight(scenario).total,
    );
  });
});
