import type { LedgerView } from '../fenced-ledger.ts';
import { without } from '../keeping.ts';
import type { CheckpointRef } from '../ref.ts';
import { removeFolder } from '../remove-folder.ts';
import type { TidyJob } from '../transfer/tidy.ts';

type Tidy = (job: Omit<TidyJob, 'address'>) => Promise<void>;

/** The cleaning up after one attempt's saves. It runs beside later saves, and no commit waits for it. */
export class TidyQueue {
  readonly #view: LedgerView;
  readonly #tidy: Tidy;
  readonly #onFailure: (error: unknown) => void;
  #idle: Promise<unknown> = Promise.resolve();
  /** These two carry the work of a tidy that failed over to the next. */
  #unmarked: CheckpointRef[] = [];
  #written: string[] = [];

  constructor(view: LedgerView, tidy: Tidy, onFailure: (error: unknown) => void) {
    this.#view = view;
    this.#tidy = tidy;
    this.#onFailure = onFailure;
  }

  /** Resolves once all the work that was added so far is over. */
  get idle(): Promise<unknown> {
    return this.#idle;
  }

  removeFolder(path: string | undefined): void {
    const removed = removeFolder(path);
    this.#idle = this.#idle.then(() => removed);
  }

  /** Marks `ref`, deletes the temporary copies of `written`, and prunes the checkpoints that are not in `kept`. */
  afterCommit(ref: CheckpointRef, written: string[], kept: CheckpointRef[]): void {
    // Worked out now: by the time the tidy runs, `known` may include checkpoints that are newer than `kept`.
    const dropped = without(this.#view.known, kept);
    const tidy = async () => {
      this.#unmarked = without([...this.#unmarked, ref], dropped);
      this.#written = this.#written.concat(written);
      await this.#tidy({ unmarked: this.#unmarked, written: this.#written, kept, dropped });
      this.#unmarked = [];
      this.#written = [];
      this.#view.known = without(this.#view.known, dropped);
    };
    this.#idle = this.#idle.then(tidy).catch(this.#onFailure);
  }
}
