import { statSync } from 'node:fs';
import { join } from 'node:path';
import { directory, type StateDirectory } from '@spotbatch/checkpoint';
import type { Attempt } from '../attempt/attempt.ts';
import { PermanentError } from '../tasks/definition.ts';
import type { Unit } from '../tasks/unit.ts';
import type { ProgramFolder } from './folder.ts';

interface ProgramState {
  files: StateDirectory;
}

/** The directory that the program last handed over, if it has. */
export async function restoreFiles(unit: Unit): Promise<string | undefined> {
  const state = await unit.restore<ProgramState | null>();
  if (state === undefined || typeof state?.files?.path === 'string') return state?.files.path;
  throw new PermanentError("This unit's checkpoint was saved by a function, so a program cannot go on from it.");
}

/**
 * The worker's side of a program's saves. It makes the directory `save`; the program renames that to `saving`, fills
 * it, and renames it to `saved`. Renames are atomic, so a request is answered once and no half save is ever taken.
 */
export class Saves {
  readonly #attempt: Attempt;
  readonly #folder: ProgramFolder;
  /** No save began before this. */
  #idleAt = performance.now();
  #seenSavingAt: number | undefined;
  #isAsking = false;
  #wantsLast = false;
  #taking: Promise<void> | undefined;

  constructor(attempt: Attempt, folder: ProgramFolder) {
    this.#attempt = attempt;
    this.#folder = folder;
  }

  /** A program looks for `stop` after a save, so one more is asked for once that file is there. */
  askToStop(): void {
    this.#folder.write('stop');
    this.#wantsLast = true;
  }

  /** Acts on what the folder held at its last look. A save that cannot be taken goes to `onFault`. */
  attend(onFault: (error: unknown) => void): void {
    const folder = this.#folder;
    if (folder.has('saving')) this.#seenSavingAt ??= performance.now();
    if (this.#taking) return;
    if (folder.has('saved')) {
      this.#taking = this.#take()
        .catch(onFault)
        .finally(() => {
          this.#taking = undefined;
        });
    } else if (!this.#isAsking && !folder.has('saving') && (this.#wantsLast || this.#checkpointer.isSaveDue)) {
      folder.makeDirectory('save');
      this.#isAsking = true;
      this.#wantsLast = false;
    }
  }

  /** After the program's exit. With `isWanted`, a save that it has just handed over is taken. */
  async finish(isWanted: boolean): Promise<void> {
    await this.#taking;
    if (isWanted && this.#folder.has('saved')) await this.#take();
  }

  get #checkpointer() {
    return this.#attempt.saving.checkpointer;
  }

  async #take(): Promise<void> {
    const path = this.#folder.take('saved');
    const stallBeganAt = Math.max(this.#idleAt, this.#seenSavingAt ?? performance.now());
    this.#seenSavingAt = undefined;
    this.#isAsking = false;
    this.#idleAt = performance.now();
    if (!statSync(path).isDirectory())
      throw new PermanentError('The program handed over a file as "saved", not a directory.');
    const renamedFrom = ['save', 'saving', 'saved'].map((name) => join(this.#folder.path, name));
    const state: ProgramState = { files: directory(path, { handOver: true, renamedFrom }) };
    this.#attempt.lastCall = this.#checkpointer.save(state, { stallBeganAt });
    await this.#attempt.lastCall;
  }
}
