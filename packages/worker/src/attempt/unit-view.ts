import type { Period } from '@spotbatch/protocol';
import { idempotencyKey } from '@spotbatch/protocol/identity';
import type { Logger } from '@spotbatch/runtime';
import type { AttemptDescription } from '../runners/protocol.ts';
import type { Unit } from '../tasks/unit.ts';
import type { AttemptContext } from './context.ts';
import { mayGoUnawaited, type Saving } from './saving.ts';

/** What stands behind a unit. Programs, which are tasks of the worker's own, use it directly. */
export interface UnitBackend {
  readonly context: AttemptContext;
  readonly description: AttemptDescription;
  readonly signal: AbortSignal;
  readonly log: Logger;
  readonly saving: Saving;
  readonly isStopping: boolean;
  /** Once `signal` has fired: when the dispatcher gives up on the attempt, by `performance.now()`. */
  readonly leaveBy: number;
  /** When the attempt heard that its worker was signalled, by the same clock. */
  readonly shutdownAt: number | undefined;
  reportProgress(fraction: number, message?: string): void;
}

const BACKEND = Symbol('backend');
const PARAMS = Symbol('params');
/** These cost microseconds to make, and most units use few of them, so they are getters of the class. */
const LAZY = ['params', 'idempotencyKey', 'signal', 'log'];

/** Shows the lazy fields as a unit's own. Defining them on each unit would take longer than a short task does. */
const AS_OWN_FIELDS: ProxyHandler<UnitView> = {
  ownKeys: (view) => [...new Set([...Reflect.ownKeys(view), ...LAZY])],
  getOwnPropertyDescriptor: (view, name) =>
    Reflect.getOwnPropertyDescriptor(view, name) ??
    (LAZY.includes(name as string)
      ? { enumerable: true, configurable: true, get: () => Reflect.get(view, name) }
      : undefined),
};

/** The attempt as its task sees it. It can be destructured, or copied with `{ ...unit }`. */
export const viewOf = (backend: UnitBackend): UnitView => new Proxy(new UnitView(backend), AS_OWN_FIELDS);

export const backendOf = (unit: Unit): UnitBackend => (unit as UnitView)[BACKEND];

class UnitView implements Unit {
  readonly index: number;
  readonly completions: number;
  readonly jobId: string;
  readonly attempt: number;
  readonly fence: number;
  readonly period: Period | undefined;
  item: unknown;
  readonly progress: Unit['progress'];
  readonly restore: Unit['restore'];
  readonly boundary: Unit['boundary'];
  readonly checkpoint: Unit['checkpoint'];
  readonly newDirectory: Unit['newDirectory'];
  readonly [BACKEND]: UnitBackend;
  [PARAMS]: { value: unknown } | undefined;

  constructor(backend: UnitBackend) {
    const { job } = backend.context;
    const { index, attempt, fence, item } = backend.description;
    this.index = index;
    this.completions = job.plan.completions;
    this.jobId = job.id;
    this.attempt = attempt;
    this.fence = fence;
    this.period = job.origin ? { ...job.origin.period } : undefined;
    this.item = item === undefined ? undefined : JSON.parse(item);
    this.progress = (fraction, message) => backend.reportProgress(fraction, message);
    this.restore = (options) => backend.saving.restore(options);
    this.boundary = (getState) => backend.saving.boundary(getState);
    this.checkpoint = (state, options) => mayGoUnawaited(saveNow(backend, state, options?.final));
    this.newDirectory = () => backend.saving.checkpointer.newDirectory();
    this[BACKEND] = backend;
  }

  get params(): unknown {
    this[PARAMS] ??= { value: JSON.parse(this[BACKEND].context.job.params) };
    return this[PARAMS].value;
  }

  set params(value: unknown) {
    this[PARAMS] = { value };
  }

  get idempotencyKey(): string {
    const { context, description } = this[BACKEND];
    return idempotencyKey(context.job, context.job, description);
  }

  get signal(): AbortSignal {
    return this[BACKEND].signal;
  }

  get log(): Logger {
    return this[BACKEND].log;
  }
}

async function saveNow({ saving, signal }: UnitBackend, state: unknown, final: boolean | undefined): Promise<void> {
  await saving.awaited(saving.checkpointer.checkpoint(state, { final }));
  // A task that saves at every step has no other place to be unwound.
  signal.throwIfAborted();
}
