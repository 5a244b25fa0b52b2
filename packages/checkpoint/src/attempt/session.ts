import { setMaxListeners } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import pRetry from 'p-retry';
import { unlessAborted } from '../cancellation.ts';
import { CheckpointError, isOutage } from '../errors.ts';
import { without } from '../keeping.ts';
import type { CheckpointRef } from '../ref.ts';
import { Arena } from '../state/arena.ts';
import type { Store } from '../stores/store.ts';
import type { Entry } from '../transfer/file-index.ts';
import { noRoom } from '../transfer/freeze.ts';
import type { CheckpointEvent, CheckpointerOptions } from './options.ts';
import { Stop } from './stop.ts';

/** What one attempt's restore and saves share. */
export class Session {
  readonly options: CheckpointerOptions;
  readonly patienceMs: number;
  readonly stop = new Stop();
  version: string | null;
  /** The ledger's list, which only this attempt can change. Undefined until it has looked, and after a commit in doubt. */
  kept: CheckpointRef[] | undefined;
  /** Every checkpoint that this attempt has seen in the ledger and not yet pruned. */
  known: CheckpointRef[] = [];
  /** Suspects that the restore passed over. They leave the ledger just before the first commit, or at a success. */
  suspects: CheckpointRef[] = [];
  /** The files of the checkpoint that was last restored or committed. */
  base: Entry[] = [];
  /** Once set, every call throws it. */
  failure: Error | undefined;
  readonly #ended = new AbortController();
  #store: Store | undefined;
  #spare: Arena | undefined;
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

  /** Waits for an answer from the ledger, which may take as long as Redis is away. */
  async fenced<Answer>(call: Promise<Answer | 'revoked'>, signal = this.signal): Promise<Answer> {
    const answer = await unlessAborted(call, signal);
    if (answer !== 'revoked') return answer;
    const error = new CheckpointError('revoked', 'This attempt has lost its lease, and can no longer use checkpoints.');
    this.failure ??= error;
    this.emit({ type: 'revoked', error });
    throw error;
  }

  async readLedger(signal?: AbortSignal) {
    const held = await this.fenced(this.options.ledger.kept(), signal);
    this.#see(held.kept);
    return held;
  }

  /** Replaces the ledger's list, and gives what the ledger keeps now. */
  async commit(kept: CheckpointRef[], signal?: AbortSignal): Promise<CheckpointRef[]> {
    this.kept = undefined;
    return this.#see((await this.fenced(this.options.ledger.commit(kept), signal)).kept);
  }

  async discard(refs: CheckpointRef[], signal?: AbortSignal): Promise<void> {
    if (refs.length === 0) return;
    await this.fenced(this.options.ledger.discard(refs), signal);
    this.kept &&= without(this.kept, refs);
  }

  #see(kept: CheckpointRef[]): CheckpointRef[] {
    this.kept = kept;
    this.known = [...kept, ...without(this.known, kept)];
    return kept;
  }

  async dropSuspects(): Promise<void> {
    await this.discard(this.suspects);
    this.suspects = [];
  }

  /** Tries again while the store is away. */
  patiently<Result>(work: () => Promise<Result>, forMs: number, signal: AbortSignal, onOutage: (error: Error) => void) {
    return pRetry(work, {
      retries: Number.POSITIVE_INFINITY,
      maxRetryTime: forMs,
      minTimeout: 200,
      maxTimeout: 5000,
      randomize: true,
      signal,
      shouldRetry: ({ error }) => {
        if (isOutage(error)) onOutage(error);
        return isOutage(error);
      },
    });
  }

  takeArena(): Arena {
    const arena = this.#spare ?? new Arena();
    this.#spare = undefined;
    return arena;
  }

  returnArena(arena: Arena): void {
    if (!this.signal.aborted) this.#spare = arena;
  }

  /** An empty directory that goes when the attempt is closed. */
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
    this.#spare = undefined;
    this.#ended.abort(error);
  }

  async removeScratch(): Promise<void> {
    await removeFolder(await this.#scratch?.catch(() => undefined));
  }
}

/** A folder that will not go is no reason to fail a save or an attempt. */
export async function removeFolder(path: string | undefined): Promise<void> {
  if (path) await rm(path, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
}
