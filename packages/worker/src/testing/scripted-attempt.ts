import type { Ending } from '@spotbatch/ledger';
import { mayGoUnawaited } from '../attempt/saving.ts';
import { now } from '../clock.ts';
import type { LiveAttempt } from '../dispatch/live-attempt.ts';
import { stopBy, stopNow } from '../dispatch/stop-orders.ts';
import type { PreparedTask } from '../tasks/prepare.ts';
import type { Unit } from '../tasks/unit.ts';
import type { InMemoryUnit } from './in-memory-unit.ts';

const WHY = 'The test interrupted it';
/** A checkpoint interval longer than any test, so that the only saves are those that the test or the task asks for. */
const NO_TIMED_SAVES = { every: 86_400_000, min: undefined, max: undefined };

/** Where one attempt is interrupted. Boundaries are calls of `boundary` and `checkpoint`, counted from 1. */
export interface InterruptionPoints {
  /**
   * The attempt is told to stop at this boundary, as by a reclaim notice. A program is told before it starts, whatever
   * the number.
   */
  stopAt?: number | undefined;
  /** The attempt saves at this boundary, and is cut off at the next boundary with no save. */
  loseAfter?: number | undefined;
}

/** Runs one attempt of a task, interrupts it at the given boundaries, and records what the task did. */
export class ScriptedAttempt {
  boundaries = 0;
  hasRestored = false;
  wasCutOff = false;
  readonly #task: PreparedTask;
  readonly #points: InterruptionPoints;

  constructor(task: PreparedTask, points: InterruptionPoints = {}) {
    this.#task = task;
    this.#points = points;
  }

  runOn(inMemory: InMemoryUnit): Promise<Ending> {
    const task = this.#task;
    let attempt: LiveAttempt;
    const run = (unit: Unit) => task.run(this.#watch(unit, attempt));
    return inMemory.attempt({ ...task, checkpoint: { ...task.checkpoint, ...NO_TIMED_SAVES }, run }, (live) => {
      attempt = live;
    });
  }

  #watch(unit: Unit, attempt: LiveAttempt): Unit {
    const { stopAt, loseAfter } = this.#points;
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
