import type { TaskError } from '@spotbatch/protocol';

/** How long no runner is added after one has failed to start, if others can do the work. */
const GROWTH_PAUSE_MS = 30_000;
/** Code at the top of a task file can fail for a while, as when it connects to a database that is down. */
const LOAD_PAUSE_MS = { first: 1000, most: 30_000 };

export interface FailedStart {
  /** Set if the task file did not load. Otherwise the runner ended in `setup`, or was killed, for this cause. */
  loadError: Error | undefined;
  cause: TaskError | undefined;
  /** Whether it was started in place of one that a signal ended. */
  isSecondTry: boolean;
  /** Whether another runner can do the work that this one was meant for. */
  isDispensable: boolean;
}

/** What follows for a group from runners that never came to serve. */
export class StartFailures {
  /** Why the latest runner could not load the task file, until one has. */
  loadError: Error | undefined;
  #growAt = 0;
  #startAt = 0;
  #loadPauseMs = 0;

  /** `isGrowth`: the runner would be added beside one that works. */
  allowsStart(at: number, isGrowth: boolean): boolean {
    return at >= this.#startAt && (!isGrowth || at >= this.#growAt);
  }

  /** Says whether to wait, to start another runner at once, or to fail an attempt with the cause. */
  note({ loadError, cause, isSecondTry, isDispensable }: FailedStart, at: number): 'wait' | 'try again' | 'fail one' {
    if (isDispensable) this.#growAt = at + GROWTH_PAUSE_MS;
    else if (loadError) {
      this.loadError = loadError;
      this.#loadPauseMs = Math.min(2 * this.#loadPauseMs || LOAD_PAUSE_MS.first, LOAD_PAUSE_MS.most);
      this.#startAt = at + this.#loadPauseMs;
    } else {
      // A runner can be killed from outside at any moment, which is no fault of `setup` unless its replacement dies too.
      return cause?.code?.startsWith('SIG') && !isSecondTry ? 'try again' : 'fail one';
    }
    return 'wait';
  }

  noteLoaded(): void {
    this.loadError = undefined;
    this.#loadPauseMs = 0;
  }
}
