import { statSync } from 'node:fs';
import { join } from 'node:path';
import { directory, type StateDirectory } from '@spotbatch/checkpoint';
import type { UnitBackend } from '../../attempt/unit-view.ts';
import { PermanentError } from '../../tasks/definition.ts';
import type { Unit } from '../../tasks/unit.ts';
import type { ProgramFolder } from './folder.ts';

interface ProgramState {
  files: StateDirectory;
}

/** A program that saves unasked, and is done this soon afterwards, has saved the state in which it ends. */
const LAST_SAVE_MS = 250;

/** The directory that the program last handed over, if it has. `migrateFrom` are the other versions that it can read. */
export async function restoreFiles(unit: Unit, migrateFrom: (string | number | null)[]): Promise<string | undefined> {
  const canRead = (version: string | null) =>
    migrateFrom.some((known) => (known === null ? null : String(known)) === version);
  const migrate = (saved: unknown, from: string | null) => (canRead(from) ? (saved as ProgramState) : undefined);
  const state = await unit.restore<ProgramState | null>(migrateFrom.length > 0 ? { migrate } : {});
  if (state === undefined || typeof state?.files?.path === 'string') return state?.files.path;
  throw new PermanentError("This unit's checkpoint was saved by a function, so a program cannot go on from it.");
}

/**
 * The worker's side of a program's saves. It makes the directory `save`; the program renames that to `saving`, fills
 * it, and renames it to `saved`. Renames are atomic, so a request is answered once and no half save is ever taken.
 */
export class Saves {
  readonly #attempt: UnitBackend;
  readonly #folder: ProgramFolder;
  /** No save began before this. */
  #idleAt = performance.now();
  #seenSavingAt: number | undefined;
  #isAsking = false;
  #wantsLast = false;
  /** When the latest save was taken, if the program made it unasked. */
  #volunteeredAt: number | undefined;
  #doneAt: number | undefined;
  #taking: Promise<void> | undefined;

  constructor(attempt: UnitBackend, folder: ProgramFolder) {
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
    if (folder.has('done')) this.#doneAt ??= performance.now();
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

  /** Takes a save that the program handed over just before it exited, at `exitedAt`. */
  async finish(exitedAt: number): Promise<void> {
    await this.#taking;
    if (this.#folder.has('saved')) await this.#take();
    const doneAt = Math.min(this.#doneAt ?? exitedAt, exitedAt);
    this.#attempt.saving.endsWithSave =
      this.#volunteeredAt !== undefined && doneAt - this.#volunteeredAt <= LAST_SAVE_MS;
  }

  get #checkpointer() {
    return this.#attempt.saving.checkpointer;
  }

  async #take(): Promise<void> {
    const path = this.#folder.take('saved');
    const stallBeganAt = Math.max(this.#idleAt, this.#seenSavingAt ?? performance.now());
    this.#seenSavingAt = undefined;
    // A request that is still there was not what the program answered.
    this.#volunteeredAt = this.#isAsking && !this.#folder.has('save') ? undefined : performance.now();
    this.#isAsking = false;
    this.#idleAt = performance.now();
    if (!statSync(path).isDirectory())
      throw new PermanentError('The program handed over a file as "saved", not a directory.');
    const renamedFrom = ['save', 'saving', 'saved'].map((name) => join(this.#folder.path, name));
    const state: ProgramState = { files: directory(path, { handOver: true, renamedFrom }) };
    await this.#attempt.saving.awaited(this.#checkpointer.save(state, { stallBeganAt }));
  }
}
