import { stopBy } from '../attempt/stop.ts';
import { attemptOf, mayGoUnawaited } from '../attempt/unit-view.ts';
import { now } from '../clock.ts';
import type { PreparedTask } from '../tasks/prepare.ts';
import type { Unit } from '../tasks/unit.ts';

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
  readonly task: PreparedTask;
  boundaries = 0;
  hasRestored = false;
  wasCutOff = false;
  readonly #plan: Plan;

  constructor(task: PreparedTask, plan: Plan = {}) {
    this.#plan = plan;
    const checkpoint = { ...task.checkpoint, ...NEVER_DUE };
    this.task = { ...task, checkpoint, run: (unit) => task.run(this.#watch(unit)) };
  }

  #watch(unit: Unit): Unit {
    const { stopAt, loseAfter } = this.#plan;
    const attempt = attemptOf(unit);
    const tellToStop = () => attempt.stop(stopBy(WHY, now(), now() + this.task.stopTimeout));
    const cutOff = () => {
      this.wasCutOff = true;
      attempt.stop({ why: WHY, signalAt: now(), abandonAt: now() + 2000, saveBy: now() });
      attempt.tick(now());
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
        if (this.task.program && stopAt !== undefined) tellToStop();
        return state;
      },
      boundary: (getState) => mayGoUnawaited(boundary(getState)),
      checkpoint: (state, options) => mayGoUnawaited(checkpoint(state, options)),
    };
    return new Proxy(unit, { get: (_, key) => Reflect.get(Object.hasOwn(watched, key) ? watched : unit, key) });
  }
}
