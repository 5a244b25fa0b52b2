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

/** A copy of a unit shares this with the original. */
const SHARED = Symbol('spotbatch');
type Shared = { backend: UnitBackend; params?: { value: unknown } };
type Viewed = { [SHARED]: Shared };

export const backendOf = (unit: Unit): UnitBackend => (unit as unknown as Viewed)[SHARED].backend;

const lazily = (get: (shared: Shared) => unknown): PropertyDescriptor => ({
  enumerable: true,
  get(this: Viewed) {
    return get(this[SHARED]);
  },
});

/** These cost microseconds to make, and most units use few of them. */
const LAZY = {
  params: {
    ...lazily((shared) => {
      shared.params ??= { value: JSON.parse(shared.backend.context.job.params) };
      return shared.params.value;
    }),
    set(this: Viewed, value: unknown) {
      this[SHARED].params = { value };
    },
  },
  idempotencyKey: lazily(({ backend: { context, description } }) =>
    idempotencyKey(context.job, context.job, description),
  ),
  signal: lazily(({ backend }) => backend.signal),
  log: lazily(({ backend }) => backend.log),
};

/** The attempt as its task sees it. Every field is its own, so it can be destructured or copied with `{ ...unit }`. */
export class UnitView implements Unit {
  readonly index: number;
  readonly completions: number;
  readonly jobId: string;
  readonly attempt: number;
  readonly fence: number;
  readonly period: Period | undefined;
  item: unknown;
  declare params: unknown;
  declare readonly idempotencyKey: string;
  declare readonly signal: AbortSignal;
  declare readonly log: Logger;
  readonly progress: Unit['progress'];
  readonly restore: Unit['restore'];
  readonly boundary: Unit['boundary'];
  readonly checkpoint: Unit['checkpoint'];
  readonly newDirectory: Unit['newDirectory'];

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
    (this as unknown as Viewed)[SHARED] = { backend };
    Object.defineProperty(this, 'params', LAZY.params);
    Object.defineProperty(this, 'idempotencyKey', LAZY.idempotencyKey);
    Object.defineProperty(this, 'signal', LAZY.signal);
    Object.defineProperty(this, 'log', LAZY.log);
  }
}

async function saveNow({ saving, signal }: UnitBackend, state: unknown, final: boolean | undefined): Promise<void> {
  await saving.awaited(saving.checkpointer.checkpoint(state, { final }));
  // A task that saves at every step has no other place to be unwound.
  signal.throwIfAborted();
}
