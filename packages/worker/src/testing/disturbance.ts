import type { Ending } from '@spotbatch/ledger';
import { mayGoUnawaited } from '../attempt/saving.ts';
import { now } from '../clock.ts';
import type { LiveAttempt } from '../dispatch/live-attempt.ts';
import { stopBy, stopNow } from '../dispatch/stop-orders.ts';
import type { PreparedTask } from '../tasks/prepare.ts';
import type { Unit } from '../tasks/unit.ts';
import type { Trial } from './trial.ts';

const WHY = 'The test interrupted it';
/** Longer than any test, so that the only saves are those that the test or the task asks for. */
const NEVER_DUE = { every: 86_400_000, min: undefined, max: undefined };

/** What to do to one attempt. Boundaries are calls of `boundary` and `checkpoint`, counted from 1. */
export interface Plan {
  /** It is told to stop here, as by a reclaim notice. A program is told before it starts, whatever the number. */
  stopAt?: number | undefined;
  /** It saves here, and is cut off at the next boundary with no save. */
  loseAfter?: number | undefined;
}

/** A task as it is under a plan, and what was seen of its one attempt. */
export class Disturbance {
  boundaries = 0;
  hasRestored = false;
  wasCutOff = false;
  readonly #task: PreparedTask;
  readonly #plan: Plan;

  constructor(task: PreparedTask, plan: Plan = {}) {
    this.#task = task;
    this.#plan = plan;
  }

  attemptIn(trial: Trial): Promise<Ending> {
    const task = this.#task;
    let attempt: LiveAttempt;
    const run = (unit: Unit) => task.run(this.#watch(unit, attempt));
    return trial.attempt({ ...task, checkpoint: { ...task.checkpoint, ...NEVER_DUE }, run }, (live) => {
      attempt = live;
    });
  }

  #watch(unit: Unit, attempt: LiveAttempt): Unit {
    const { stopAt, loseAfter } = this.#plan;
    const tellToStop = () => attempt.stop(stopBy(WHY, now(), now() + this.#task.stopTimeout));
    const cutOff = () => {
      this.wasCutOff = true;
      attempt.stop(stopNow(WHY, now()));
      attempt.tick(now(), 0);
      throw unit.signal.reason;
    };
    const arrive = (): number => {
      if (++this.boundaries > (loseAfter ?? Number.POSITIVE_INFINITY)) cutOff();
      return this.boundaries;
    };
    const boundary: Unit['boundary'] = async (getState) => {
      const at = arrive();
      if (at === stopAt) tellToStop();
      if (at !== loseAfter || !getState) return unit.boundary(getState);
      await unit.checkpoint(await getState());
    };
    const checkpoint: Unit['checkpoint'] = async (state, options) => {
      const at = arrive();
      await unit.checkpoint(state, options);
      if (at === stopAt) cutOff();
    };
    const watched: Pick<Unit, 'restore' | 'boundary' | 'checkpoint'> = {
      restore: async (options) => {
        this.hasRestored = true;
        const state = await unit.restore(options);
        if (this.#task.program && stopAt !== undefined) tellToStop();
        return state;
      },
      boundary: (getState) => mayGoUnawaited(boundary(getState)),
      checkpoint: (state, options) => mayGoUnawaited(checkpoint(state, options)),
    };
    return { ...unit, ...watched };
  }
}
