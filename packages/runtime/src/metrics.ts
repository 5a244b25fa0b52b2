import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { type Checks, readiness } from './health.ts';
import { succeedsWithin } from './time-limit.ts';

/**
 * The most label sets of one metric. Further label sets are merged into one series, in which the labels that users
 * choose are `OTHER`.
 */
export const MOST_SERIES = 1000;
/** No team, task, fleet or schedule can have this name. */
const OTHER = '(other)';
/** Labels whose values users choose. All others take a few fixed words. */
const USER_CHOSEN_LABELS = new Set(['team', 'task', 'fleet', 'schedule', 'webhook']);
const GATHER_MS = 3000;

export type Labels<Name extends string> = Record<Name, string>;

/** Adds to a counter, or observes a value. Call it once a batch, not once a unit. */
export type Recorder<Name extends string> = (labels: Labels<Name>, value?: number) => void;

/** A gauge, or a counter that is kept elsewhere, whose values are read at each scrape. */
export interface GatheredMetric {
  help: string;
  labels: readonly string[];
  /** How values with the same labels combine. The default is their sum. */
  merge?: 'max' | 'min';
}

type Setters<Declared extends Record<string, GatheredMetric>> = {
  [Name in keyof Declared]: (labels: Labels<Declared[Name]['labels'][number]>, value: number) => void;
};

/** Maps a metric's label sets to its series, and merges those beyond `MOST_SERIES`. */
class Series {
  readonly #names: readonly string[];
  readonly #known = new Map<string, Labels<string>>();

  constructor(names: readonly string[]) {
    this.#names = names;
  }

  of(labels: Labels<string>, isMerged = false): Labels<string> {
    const values = this.#names.map((name) => (isMerged && USER_CHOSEN_LABELS.has(name) ? OTHER : (labels[name] ?? '')));
    const key = values.join('\n');
    const known = this.#known.get(key);
    if (known) return known;
    if (!isMerged && this.#known.size >= MOST_SERIES) return this.of(labels, true);
    const series = Object.fromEntries(this.#names.map((name, at) => [name, values[at] as string]));
    this.#known.set(key, series);
    return series;
  }
}

/** One service's metrics. Names are given without the `spotbatch_` that they all get. */
export class Metrics {
  readonly contentType = Registry.PROMETHEUS_CONTENT_TYPE;
  readonly #registry = new Registry();
  readonly #gatherers: (() => Promise<void>)[] = [];
  #scrape: Promise<string> | undefined;
  #wasScraped = false;

  /** `checks` are those of the service's `/readyz`. */
  constructor(service: string, checks: Checks) {
    this.gather(
      { ready: { help: '1 if the service can do its work, as /readyz says.', labels: ['service'] } },
      async (set) => set.ready({ service }, Number((await readiness(checks)).ready)),
    );
  }

  /** Add 0 to the series that are known in advance: Prometheus cannot see the rise of one that begins above 0. */
  counter<const Name extends string>(name: string, help: string, labels: readonly Name[]): Recorder<Name> {
    const [counter, series] = [new Counter(this.#describe(name, help, labels)), new Series(labels)];
    return (given, value = 1) => counter.inc(series.of(given), value);
  }

  histogram<const Name extends string>(
    name: string,
    help: string,
    labels: readonly Name[],
    buckets: number[],
  ): Recorder<Name> {
    const [histogram, series] = [new Histogram({ ...this.#describe(name, help, labels), buckets }), new Series(labels)];
    return (given, value = 0) => histogram.observe(series.of(given), value);
  }

  /**
   * Declares metrics whose values `read` sets anew for each scrape; a name that ends in `_total` is a counter. The work
   * of `read` must be bounded. If `read` throws or hangs, its metrics are left out of that scrape, because stale values
   * would keep alerts quiet.
   */
  gather<const Declared extends Record<string, GatheredMetric>>(
    readings: Declared,
    read: (set: Setters<Declared>) => unknown,
  ): void {
    const metrics = Object.entries(readings).map(([name, reading]) => {
      const options = this.#describe(name, reading.help, reading.labels);
      return { ...reading, name, metric: name.endsWith('_total') ? new Counter(options) : new Gauge(options) };
    });
    this.#gatherers.push(async () => {
      const tables = metrics.map((one) => ({ ...one, values: new Map<Labels<string>, number>() }));
      const setters = tables.map(({ name, labels, merge, values }) => {
        const series = new Series(labels);
        const set = (given: Labels<string>, value: number) => {
          const key = series.of(given);
          const known = values.get(key);
          values.set(key, known === undefined ? value : merge ? Math[merge](known, value) : known + value);
        };
        return [name, set];
      });
      const isComplete = await succeedsWithin(GATHER_MS, async () => read(Object.fromEntries(setters)));
      for (const { metric, values } of tables) {
        metric.reset();
        // A metric with no labels is reset to 0, which would pass for a reading.
        metric.remove({});
        if (isComplete) for (const [labels, value] of values) metric.inc(labels, value);
      }
    });
  }

  /** The text for Prometheus. Scrapes that overlap share one reading. */
  text(): Promise<string> {
    if (!this.#wasScraped) this.#addProcessMetrics();
    this.#wasScraped = true;
    this.#scrape ??= Promise.all(this.#gatherers.map((gather) => gather()))
      .then(() => this.#registry.metrics())
      .finally(() => {
        this.#scrape = undefined;
      });
    return this.#scrape;
  }

  /** The event loop's lag is taken at each scrape. Its percentiles would wake an idle service 100 times a second. */
  #addProcessMetrics(): void {
    collectDefaultMetrics({ register: this.#registry, eventLoopMonitoringPrecision: 3_600_000 });
    for (const { name } of this.#registry.getMetricsAsArray()) {
      if (/^nodejs_eventloop_lag_\w+_seconds$/.test(name)) this.#registry.removeSingleMetric(name);
    }
  }

  #describe(name: string, help: string, labelNames: readonly string[]) {
    return { name: `spotbatch_${name}`, help, labelNames, registers: [this.#registry] };
  }
}
