import { setMaxListeners } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { CheckpointError, isFault } from '../errors.ts';
import { removeFolder } from '../remove-folder.ts';
import { Arena } from '../state/arena.ts';
import type { Store } from '../stores/store.ts';
import { noRoom } from '../transfer/freeze.ts';
import type { CheckpointEvent, CheckpointerOptions } from './options.ts';
import { StopDeadline } from './stop-deadline.ts';

/** What one attempt's restore and saves share. */
export class Session {
  readonly options: CheckpointerOptions;
  readonly patienceMs: number;
  readonly stop = new StopDeadline();
  version: string | null;
  readonly #ended = new AbortController();
  #failure: Error | undefined;
  #store: Store | undefined;
  #spareArena: Arena | undefined;
  #scratch: Promise<string> | undefined;

  constructor(options: CheckpointerOptions) {
    this.options = options;
    this.patienceMs = options.patienceMs ?? 60_000;
    this.version = options.version === undefined ? null : String(options.version);
    setMaxListeners(0, this.#ended.signal);
  }

  /** Aborts when the attempt is closed. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  get store(): Store {
    this.#store ??= this.options.store();
    if (this.#store) return this.#store;
    throw new CheckpointError(
      'no_store',
      'This task uses checkpoints, but its worker has no store for them. Set SPOTBATCH_CHECKPOINTS to s3://bucket/prefix, or to file:///directory if every worker shares that directory.',
    );
  }

  emit(event: CheckpointEvent): void {
    this.options.onEvent?.(event);
  }

  /** Why the attempt can no longer use checkpoints. Once it is set, every call of the task throws it. */
  get failure(): Error | undefined {
    return this.#failure;
  }

  /** Only the first failure counts. */
  fail(error: Error): void {
    if (this.#failure) return;
    this.#failure = error;
    if (isFault(error, 'revoked')) this.emit({ type: 'revoked', error });
  }

  takeArena(): Arena {
    const arena = this.#spareArena ?? new Arena();
    this.#spareArena = undefined;
    return arena;
  }

  returnArena(arena: Arena): void {
    if (!this.signal.aborted) this.#spareArena = arena;
  }

  /** An empty directory that is removed when the attempt is closed. */
  async newFolder(): Promise<string> {
    this.signal.throwIfAborted();
    const parent = resolve(this.options.scratchDir ?? tmpdir());
    try {
      this.#scratch ??= mkdtemp(join(parent, 'spotbatch-attempt-'));
      const scratch = await this.#scratch.catch((error) => {
        this.#scratch = undefined;
        throw error;
      });
      return await mkdtemp(`${scratch}/`);
    } catch (cause) {
      throw noRoom(cause, parent);
    }
  }

  end(error: Error): void {
    this.fail(error);
    this.#spareArena = undefined;
    this.#ended.abort(error);
  }

  async removeScratch(): Promise<void> {
    await removeFolder(await this.#scratch?.catch(() => undefined));
  }
}
