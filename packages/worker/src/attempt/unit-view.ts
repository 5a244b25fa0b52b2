import type { Period } from '@spotbatch/protocol';
import { idempotencyKey } from '@spotbatch/protocol/identity';
import type { Logger } from '@spotbatch/runtime';
import type { Unit } from '../tasks/unit.ts';
import type { Attempt } from './attempt.ts';

const UNREAD = Symbol('unread');
const ATTEMPT = Symbol('attempt');

/** For the worker's own tasks, which run programs and tests. */
export const attemptOf = (unit: Unit): Attempt => (unit as UnitView)[ATTEMPT];

/**
 * A rejection that nobody handles would end the thread, and with it every other attempt. Nothing is lost where a task
 * forgets to await one of these calls: a failed save is reported, and a stop decides the outcome, all the same.
 */
export function mayGoUnawaited(call: Promise<void>): Promise<void> {
  call.catch(() => {});
  return call;
}

/**
 * The attempt as its task sees it. Whatever costs anything is made on first use, as most units use little of it.
 * Functions come from getters so that they still work when destructured.
 */
export class UnitView implements Unit {
  readonly index: number;
  readonly completions: number;
  readonly jobId: string;
  readonly attempt: number;
  readonly fence: number;
  readonly period: Period | undefined;
  item: unknown;
  readonly #life: Attempt;
  #params: unknown = UNREAD;
  #boundary: Unit['boundary'] | undefined;

  constructor(life: Attempt) {
    const { job, brief } = life.host;
    this.#life = life;
    this.index = life.index;
    this.completions = brief.plan.completions;
    this.jobId = job.id;
    this.attempt = life.number;
    this.fence = life.fence;
    this.period = brief.origin ? { ...brief.origin.period } : undefined;
    this.item = life.item === undefined ? undefined : JSON.parse(life.item);
  }

  get [ATTEMPT](): Attempt {
    return this.#life;
  }

  get params(): unknown {
    if (this.#params === UNREAD) this.#params = JSON.parse(this.#life.host.brief.params);
    return this.#params;
  }

  set params(params: unknown) {
    this.#params = params;
  }

  get idempotencyKey(): string {
    const { job, brief } = this.#life.host;
    return idempotencyKey(job, brief, this.#life);
  }

  get signal(): AbortSignal {
    return this.#life.signal;
  }

  get log(): Logger {
    return this.#life.log;
  }

  get progress(): Unit['progress'] {
    return (fraction, message) => this.#life.reportProgress(fraction, message);
  }

  get boundary(): Unit['boundary'] {
    const life = this.#life;
    this.#boundary ??= (getState) => {
      const call = life.saving.checkpointer.boundary(getState);
      // Idle boundaries all give the same promise, and so cost nothing here.
      if (call !== life.lastCall) life.lastCall = mayGoUnawaited(call);
      return call;
    };
    return this.#boundary;
  }

  get checkpoint(): Unit['checkpoint'] {
    const life = this.#life;
    const save = async (state: unknown, final: boolean | undefined) => {
      life.lastCall = life.saving.checkpointer.checkpoint(state, { final });
      await life.lastCall;
      // A task that saves at every step has no other place to be unwound.
      life.signal.throwIfAborted();
    };
    return (state, options) => mayGoUnawaited(save(state, options?.final));
  }

  get restore(): Unit['restore'] {
    return (options) => this.#life.saving.restore(options);
  }

  get newDirectory(): Unit['newDirectory'] {
    return () => this.#life.saving.checkpointer.newDirectory();
  }
}
