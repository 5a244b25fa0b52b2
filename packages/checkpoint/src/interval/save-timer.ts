import { SpotbatchError } from '@spotbatch/protocol';
import { bestInterval } from './best-interval.ts';

/** Nothing is known of a save's cost until one was made. Units shorter than this never pay for one. */
const FIRST_SAVE_MS = 1000;

/** A state whose size moved by more than this share is another state, and its older timings no longer count. */
const RESIZED = 0.25;

export interface IntervalOptions {
  /** Turns tuning off. */
  fixedMs?: number | undefined;
  minMs?: number | undefined;
  maxMs?: number | undefined;
}

export function checkIntervalOptions({ fixedMs, minMs, maxMs }: IntervalOptions): void {
  const refuse = (why: string) => {
    throw new SpotbatchError('invalid_input', `The checkpoint interval ${why}.`);
  };
  for (const ms of [fixedMs, minMs, maxMs]) {
    if (ms !== undefined && !(ms >= 0)) refuse(`cannot be ${ms} ms. Give a duration of 0 or more`);
  }
  if (fixedMs !== undefined && (minMs ?? maxMs) !== undefined) refuse('is both fixed and bounded. Choose one');
  if ((minMs ?? 0) > (maxMs ?? Number.POSITIVE_INFINITY)) refuse(`has a minimum of ${minMs} ms, above its maximum`);
}

/** Follows a timing: the latest counts for half, and for all when the state has just changed size. */
class Timing {
  ms: number | undefined;
  #bytes = 0;

  add(ms: number, bytes: number): void {
    const isResized = Math.abs(bytes - this.#bytes) > RESIZED * this.#bytes;
    this.ms = this.ms === undefined || isResized ? ms : (this.ms + ms) / 2;
    this.#bytes = bytes;
  }
}

/** Decides when one attempt saves. It reads no clock, so that a simulation can drive it. */
export class SaveTimer {
  readonly #options: IntervalOptions;
  readonly #stall = new Timing();
  readonly #publish = new Timing();
  #since: number;

  constructor(startedAt: number, options: IntervalOptions = {}) {
    checkIntervalOptions(options);
    this.#since = startedAt;
    this.#options = options;
  }

  /** C, once measured. */
  get stallMs(): number | undefined {
    return this.#stall.ms;
  }

  get publishMs(): number | undefined {
    return this.#publish.ms;
  }

  /** Work between the end of one stall and the start of the next. */
  intervalMs(meanBetweenLossesMs: number): number {
    const { fixedMs, minMs = 0, maxMs = Number.POSITIVE_INFINITY } = this.#options;
    const { stallMs, publishMs = 0 } = this;
    const tuned = stallMs === undefined ? FIRST_SAVE_MS : bestInterval({ stallMs, meanBetweenLossesMs, publishMs });
    return Math.max(fixedMs ?? Math.min(maxMs, Math.max(minMs, tuned)), publishMs);
  }

  dueAt(meanBetweenLossesMs: number): number {
    return this.#since + this.intervalMs(meanBetweenLossesMs);
  }

  /** Work begins here: after a restore, or after a snapshot that failed. */
  restart(at: number): void {
    this.#since = at;
  }

  stalled(from: number, to: number, bytes: number): void {
    this.#stall.add(to - from, bytes);
    this.#since = to;
  }

  published(ms: number, bytes: number): void {
    this.#publish.add(ms, bytes);
  }
}
