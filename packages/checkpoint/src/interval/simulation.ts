import { decayed, type LossHistory, meanBetweenLosses } from './loss-rate.ts';
import { type IntervalOptions, SaveTimer } from './save-timer.ts';

const HOUR_MS = 3_600_000;

export interface Scenario {
  seed: number;
  /** How long writing the first state takes when it blocks the task. */
  writeMs: number;
  /** The stall and the publish, as shares of that write. A blocking save is 1 and 0. */
  stallRatio: number;
  publishRatio: number;
  /** The true mean between reclaims, none of them announced. The code under test is not told. */
  meanMs: number;
  /** The state's last size over its first. Default 1. */
  growth?: number;
  /** Workers whose losses feed the estimate, ours included. Default 20. */
  workers?: number;
  /** The work in one unit. Default 3 days. */
  workMs?: number;
  /** Units run, each on a fleet of its own. Default 300. */
  trials?: number;
  /** What each fleet has been through before its unit begins. Default nothing. */
  history?: LossHistory;
  interval?: IntervalOptions;
}

/** Shares of runtime. */
export interface SimulatedLoss {
  stalls: number;
  redone: number;
  total: number;
}

/** A linear congruential generator: any even spread will do here. */
function seeded(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return (state + 0.5) / 2 ** 32;
  };
}

/** Exponential, as the lifetimes of machines that are reclaimed at random. */
export function lifetimes(seed: number, meanMs: number): () => number {
  const random = seeded(seed);
  return () => -meanMs * Math.log(random());
}

/** Keeps the two sums as the ledger does. The other workers die on their own schedule. */
class Fleet {
  #history: LossHistory;
  #at = 0;
  #nextLossAt: number;
  readonly #workers: number;
  readonly #gap: () => number;

  constructor(seed: number, workers: number, meanMs: number, history: LossHistory = { workerHours: 0, events: 0 }) {
    this.#history = history;
    this.#workers = workers;
    this.#gap = lifetimes(seed, meanMs / (workers - 1));
    this.#nextLossAt = this.#gap();
  }

  meanMs(now: number, ownLosses = 0): number {
    this.#history = decayed(this.#history, now - this.#at);
    this.#history.workerHours += (this.#workers * (now - this.#at)) / HOUR_MS;
    this.#history.events += ownLosses;
    for (this.#at = now; this.#nextLossAt <= now; this.#nextLossAt += this.#gap()) this.#history.events++;
    return meanBetweenLosses(this.#history).meanMs;
  }
}

/** Runs units to their end under the production timer and estimator. Re-claiming and restoring take no time here. */
export function simulate(scenario: Scenario, nextLifetime = lifetimes(scenario.seed, scenario.meanMs)): SimulatedLoss {
  const { seed, writeMs, stallRatio, publishRatio, meanMs, interval } = scenario;
  const { growth = 1, workers = 20, workMs = 72 * HOUR_MS, trials = 300 } = scenario;
  const noise = seeded(seed + 1);
  /** No two saves take the same time. */
  const jitter = () => 0.8 + 0.4 * noise();
  let [stalled, redone] = [0, 0];

  for (let trial = 0; trial < trials; trial++) {
    const fleet = new Fleet(seed + 2 + trial, workers, meanMs, scenario.history);
    let [now, saved, done] = [0, 0, 0];
    while (done < workMs) {
      const timer = new SaveTimer(now, interval);
      const diesAt = now + nextLifetime();
      /** Both return whether the attempt goes on. */
      const workUntil = (at: number) => {
        const end = Math.max(now, Math.min(at, diesAt));
        done = Math.min(workMs, done + end - now);
        now = end;
        return now < diesAt && done < workMs;
      };
      const stallFor = (ms: number) => {
        stalled += Math.min(ms, diesAt - now);
        now = Math.min(now + ms, diesAt);
        return now < diesAt;
      };

      while (workUntil(timer.dueAt(fleet.meanMs(now)))) {
        const [snapshot, from, size] = [done, now, 1 + ((growth - 1) * done) / workMs];
        if (!stallFor(size * writeMs * stallRatio * jitter())) break;
        timer.stalled(from, now, size);
        const publishMs = size * writeMs * publishRatio * jitter();
        if (!workUntil(now + publishMs)) break;
        timer.published(publishMs, size);
        saved = snapshot;
      }
      if (done === workMs) break;
      redone += done - saved;
      done = saved;
      fleet.meanMs(now, 1);
    }
  }
  const runtime = trials * workMs + stalled + redone;
  return { stalls: stalled / runtime, redone: redone / runtime, total: (stalled + redone) / runtime };
}

/** The fixed interval that loses least on the very same reclaims, found by trying them in steps of 20%. */
export function bestWithHindsight(scenario: Scenario): SimulatedLoss & { intervalMs: number } {
  const meanStallMs = (scenario.writeMs * scenario.stallRatio * (1 + (scenario.growth ?? 1))) / 2;
  const centreMs = Math.sqrt(2 * meanStallMs * scenario.meanMs);
  const tried = [-4, -3, -2, -1, 0, 1, 2, 3, 4].map((step) => {
    const intervalMs = centreMs * 1.2 ** step;
    return { intervalMs, ...simulate({ ...scenario, interval: { fixedMs: intervalMs } }) };
  });
  return tried.reduce((best, next) => (next.total < best.total ? next : best));
}
