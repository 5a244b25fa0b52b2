import { setMaxListeners } from 'node:events';
import { unlessAborted } from '../cancellation.ts';
import { attemptEnded, CheckpointError, isFault, toPlainError } from '../errors.ts';
import { FencedLedger } from '../fenced-ledger.ts';
import { keptAfter } from '../keeping.ts';
import { unitPrefix } from '../layout.ts';
import type { CheckpointLedger } from '../ledger.ts';
import type { CheckpointRef } from '../ref.ts';
import { retryDuringOutage } from '../stores/retry.ts';
import type { Store } from '../stores/store.ts';
import type { Entry } from '../transfer/file-index.ts';
import type { Perform } from '../transfer/operations.ts';
import type { Uploaded } from '../transfer/upload.ts';
import { writePointer } from '../upkeep/item-pointers.ts';
import type { UploadTurns } from '../upload-queue.ts';
import type { PublisherCommand, PublisherReport, PublisherSettings, SaveRequest } from './messages.ts';
import { TidyQueue } from './tidy-queue.ts';
import { UploadTurn } from './upload-turn.ts';

/** A commit that takes longer than this met an outage of Redis, and says nothing of what saves cost. */
const ORDINARY_COMMIT_MS = 250;

/** What a publisher needs of its worker. */
export interface WorkerServices {
  ledger: CheckpointLedger;
  /** The worker's one queue. Without it, an upload waits for no other attempt's. */
  uploads?: UploadTurns | undefined;
}

interface PublisherParts extends WorkerServices {
  store: Store;
  perform: Perform;
  report(report: PublisherReport): void;
}

/**
 * Takes one attempt's snapshots through upload, commit and pruning, one at a time and in order. It never waits for the
 * attempt, so on a thread of its own it finishes a save whatever the task does meanwhile.
 */
export class Publisher {
  readonly #settings: PublisherSettings;
  readonly #parts: PublisherParts;
  readonly #closed = new AbortController();
  readonly #ledger: FencedLedger;
  readonly #turn: UploadTurn;
  readonly #tidying: TidyQueue;
  /** The saves that can still be abandoned, by id. */
  readonly #uploads = new Map<number, AbortController>();
  /** Resolves once every save so far has been committed or has failed. */
  #idle: Promise<unknown> = Promise.resolve();
  #passedOver: CheckpointRef[];
  /** The files of the checkpoint that was last restored or committed. */
  #baseFiles: Entry[];
  /** Once set, no further upload begins. */
  #failure: Error | undefined;
  #tries = 0;
  #sequence = 0;

  constructor(settings: PublisherSettings, parts: PublisherParts) {
    const { address, fence, start } = settings;
    const { store, perform, report } = parts;
    const { signal } = this.#closed;
    setMaxListeners(0, signal);
    this.#settings = settings;
    this.#parts = parts;
    this.#passedOver = start?.passedOver ?? [];
    this.#baseFiles = start?.baseFiles ?? [];
    this.#ledger = new FencedLedger(parts.ledger, signal, start?.ledgerView);
    this.#turn = new UploadTurn(parts.uploads, `${unitPrefix(address)}${fence}`, (ms) =>
      report({ type: 'allUploads', ms }),
    );
    this.#tidying = new TidyQueue(
      this.#ledger.view,
      (job) => perform('tidy', { address, ...job }, { store, signal }),
      (error) => signal.aborted || report({ type: 'tidyFailed', error: toPlainError(error) }),
    );
  }

  obey(command: PublisherCommand): void {
    switch (command.type) {
      case 'publish': {
        const answered = this.#answer(command.id, this.#publish(command.id, command, this.#idle));
        this.#idle = this.#idle.then(() => answered);
        break;
      }
      case 'abandon':
        this.#abandon(command.id);
        break;
      case 'deadline':
        this.#turn.setDeadline(command.leftMs);
        break;
      case 'restored':
        this.#ledger.view.kept = undefined;
        this.#passedOver = command.passedOver;
        break;
      case 'markFinal':
        void this.#answer(command.id, this.#markFinal());
        break;
      case 'discardPassedOver':
        void this.#answer(command.id, this.#discardPassedOver());
        break;
      case 'close':
        void this.#answer(command.id, this.#close(command.graceMs));
    }
  }

  async #answer(id: number, work: Promise<void>): Promise<void> {
    try {
      await work;
      this.#parts.report({ type: 'done', id });
    } catch (error) {
      if (isFault(error, 'revoked', 'unsupported_state')) this.#failure ??= error;
      this.#parts.report({ type: 'done', id, error: toPlainError(error) });
    }
  }

  async #publish(id: number, save: SaveRequest, earlierSaves: Promise<unknown>): Promise<void> {
    const controller = new AbortController();
    this.#uploads.set(id, controller);
    let uploaded: Uploaded;
    try {
      await unlessAborted(earlierSaves, controller.signal);
      uploaded = await this.#upload(id, save, controller.signal);
    } catch (error) {
      if (isFault(error, 'stale_snapshot')) this.#setBaseFiles([]);
      throw error;
    } finally {
      this.#uploads.delete(id);
      this.#tidying.removeFolder(save.snapshot.staging);
      this.#parts.report({ type: 'released', id });
    }
    this.#parts.report({ type: 'phase', id, phase: 'committing' });
    await this.#commit(id, save, uploaded);
  }

  #upload(id: number, { snapshot, workMs, retryForMs }: SaveRequest, signal: AbortSignal): Promise<Uploaded> {
    if (this.#failure) throw this.#failure;
    const { address, fence, identity } = this.#settings;
    const { store, perform, report } = this.#parts;
    const { encoded, frozen } = snapshot;
    const bytes = frozen.reduce((sum, entry) => sum + ('copy' in entry ? entry.size : 0), encoded.length);
    let hasFailed = false;
    const tryOnce = async () => {
      // A unit that has a checkpoint has its item pointer already.
      const needsPointer = this.#ledger.view.known.length === 0;
      if (identity?.item && needsPointer) await writePointer(store, address, identity.item, signal);
      // Each try has keys of its own, so a request that arrives late cannot touch what a later try commits.
      const job = { address, id: { fence, save: ++this.#tries }, encoded, frozen, baseFiles: this.#baseFiles };
      return this.#turn.run({ bytes, workMs }, signal, (onSent) => {
        if (!hasFailed) report({ type: 'phase', id, phase: 'uploading' });
        return perform('upload', job, { store, signal, onSent });
      });
    };
    const onOutage = (error: Error) => {
      hasFailed = true;
      report({ type: 'phase', id, phase: 'failing', error: toPlainError(error) });
    };
    return retryDuringOutage(tryOnce, { forMs: retryForMs, signal, onOutage });
  }

  /**
   * A commit that fails deletes nothing: even `revoked` may be the answer to the replay of a commit that had succeeded.
   * The sweep finds out which it was.
   */
  async #commit(id: number, { snapshot, final }: SaveRequest, uploaded: Uploaded): Promise<void> {
    const began = performance.now();
    // Left in the list, the passed-over checkpoints would push out the one that worked, and be the next to fall back on.
    await this.#discardPassedOver();
    const before = await this.#ledger.kept();
    this.#sequence = Math.max(this.#sequence, ...this.#ledger.view.known.map((ref) => ref.sequence)) + 1;
    const { identity } = this.#settings;
    const ref: CheckpointRef = {
      ...uploaded.content,
      sequence: this.#sequence,
      version: snapshot.version,
      savedAt: snapshot.savedAt,
      ...(final && { final }),
      ...(identity && { identity }),
    };

    const kept = await this.#ledger.commit(keptAfter(ref, before)).catch((error) => {
      // The ledger's list is now unknown, so the next save may refer to no earlier file.
      this.#setBaseFiles([]);
      throw error;
    });
    const commitMs = performance.now() - began;
    const publishMs = uploaded.ms + (commitMs < ORDINARY_COMMIT_MS ? commitMs : 0);
    this.#setBaseFiles(uploaded.entries);
    this.#tidying.afterCommit(ref, uploaded.written, kept);
    this.#parts.report({ type: 'committed', id, ref, sentBytes: uploaded.sentBytes, publishMs });
  }

  async #markFinal(): Promise<void> {
    const [newest, ...older] = await this.#ledger.kept();
    if (!newest || newest.final) return;
    const ref = { ...newest, final: true };
    this.#tidying.afterCommit(ref, [], await this.#ledger.commit([ref, ...older]));
  }

  async #discardPassedOver(): Promise<void> {
    await this.#ledger.discard(this.#passedOver);
    this.#passedOver = [];
  }

  #setBaseFiles(baseFiles: Entry[]): void {
    this.#baseFiles = baseFiles;
    this.#parts.report({ type: 'baseFiles', baseFiles });
  }

  #abandon(id: number): void {
    const error = new CheckpointError('abandoned', 'This save was given up for a newer one, or its attempt has ended.');
    this.#uploads.get(id)?.abort(error);
  }

  async #close(graceMs: number): Promise<void> {
    for (const id of this.#uploads.keys()) this.#abandon(id);
    const grace = new AbortController();
    const timer = setTimeout(() => grace.abort(), graceMs);
    const withinGrace = (work: Promise<unknown>) => unlessAborted(work, grace.signal).catch(() => {});
    await withinGrace(this.#tidying.idle);
    this.#closed.abort(attemptEnded());
    this.#turn.leave();
    await withinGrace(this.#idle);
    clearTimeout(timer);
  }
}
