import { unlessAborted } from '../cancellation.ts';
import { attemptEnded, CheckpointError, fromPlainError, isFault } from '../errors.ts';
import type { SaveTimer } from '../interval/save-timer.ts';
import type { PublisherReport, PublisherRequest, SavePhase, StartingPoint } from '../publish/messages.ts';
import { openPublisher } from '../publish/open.ts';
import type { Entry } from '../transfer/file-index.ts';
import type { PublisherHandle } from '../transfer/transfer.ts';
import type { Measurements } from './options.ts';
import type { Session } from './session.ts';
import type { Snapshot } from './snapshot.ts';

/** One snapshot on its way to being committed. */
export interface PendingSave {
  /** The task waits for this very save, so no newer snapshot may replace it. */
  readonly isAwaited: boolean;
  /** As last reported. After a long step of the task, the save may be further along. */
  phase: SavePhase;
  /** Resolves once the snapshot's memory is free. */
  readonly released: Promise<void>;
  readonly committed: Promise<void>;
  abandon(): void;
}

interface SaveOptions {
  isAwaited: boolean;
  final: boolean;
  /** The work that the snapshot holds and no committed one does. */
  workMs: number;
  /** Runs before anything that waits for `committed`. */
  onCommitted(): void;
}

type Totals = Pick<Measurements, 'saves' | 'failedSaves' | 'saveError' | 'bytes' | 'allUploadsMs'>;

/** The attempt's end of its publisher: it hands snapshots over, and follows what is reported of them. */
export class PendingSaves {
  readonly totals: Totals = { saves: 0, failedSaves: 0, saveError: null, bytes: null, allUploadsMs: null };
  /** The files of the checkpoint that was last restored or committed. */
  baseFiles: Entry[] = [];
  readonly #session: Session;
  readonly #timer: SaveTimer;
  readonly #saves = new Map<number, { save: PendingSave; onReleased(): void; onCommitted(): void }>();
  readonly #requests = new Map<number, { resolve(): void; reject(error: Error): void }>();
  /** Opened on first use, since most short units never save. */
  #publisher: PublisherHandle | undefined;
  /** Why the publisher takes no more requests. */
  #publisherEnd: Error | undefined;
  #start: StartingPoint | undefined;
  #lastId = 0;

  constructor(session: Session, timer: SaveTimer) {
    this.#session = session;
    this.#timer = timer;
  }

  /** The saves that have neither been committed nor failed, oldest first. All but the first are queued. */
  get list(): PendingSave[] {
    return Array.from(this.#saves.values(), ({ save }) => save);
  }

  /** Takes note of what the restore found. */
  continueFrom(start: StartingPoint): void {
    this.#start = start;
    if (this.#publisher) this.#publisher.send({ type: 'restored', passedOver: start.passedOver });
    else this.baseFiles = start.baseFiles;
  }

  /** Hands the snapshot to the publisher before it returns, so the task may block at once. */
  add(snapshot: Snapshot, { isAwaited, final, workMs, onCommitted }: SaveOptions): PendingSave {
    const id = ++this.#lastId;
    const retryForMs = isAwaited ? this.#awaitedForMs : Number.POSITIVE_INFINITY;
    const committed = this.#request({ type: 'publish', snapshot: snapshot.content, final, workMs, retryForMs }, id);
    const abandon = () => this.#publisher?.send({ type: 'abandon', id });
    let onReleased!: () => void;
    const released = new Promise<void>((resolve) => {
      onReleased = resolve;
    }).then(() => snapshot.releaseMemory());
    const save: PendingSave = { isAwaited, phase: 'queued', released, committed, abandon };
    // A request that could not be sent has failed already.
    if (this.#requests.has(id)) this.#saves.set(id, { save, onReleased, onCommitted });
    return save;
  }

  noteFailure(error: Error): void {
    this.totals.failedSaves++;
    this.totals.saveError = error.message;
    this.#session.emit({ type: 'save_failed', error });
  }

  /** Resolves once every save so far has been committed or has failed. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.list.map(({ committed }) => committed));
  }

  /** Waits for a save, but no longer than `checkpoint()` would. A background save is itself tried again for ever. */
  async unlessStoreStaysAway(committed: Promise<unknown>): Promise<void> {
    const expiry = new AbortController();
    const timer = setInterval(() => {
      if (this.list[0]?.phase !== 'failing') return;
      expiry.abort(new CheckpointError('unreachable', `The unit's last save did not land. ${this.totals.saveError}`));
    }, this.#awaitedForMs);
    await unlessAborted(committed, expiry.signal).finally(() => clearInterval(timer));
  }

  markFinal(): Promise<void> {
    return this.#request({ type: 'markFinal' });
  }

  async discardPassedOver(): Promise<void> {
    if (this.#start?.passedOver.length) await this.#request({ type: 'discardPassedOver' });
  }

  /** Passes the deadline of a stop on to the worker's upload queue. */
  sendDeadline(): void {
    const { leftMs } = this.#session.stop;
    if (Number.isFinite(leftMs)) this.#publisher?.send({ type: 'deadline', leftMs });
  }

  /** Abandons any upload, and gives pruning up to `graceMs`. Never rejects. */
  async close(graceMs: number): Promise<void> {
    if (this.#publisher) await this.#request({ type: 'close', graceMs }).catch(() => {});
    this.#endPublisher(attemptEnded());
  }

  get #awaitedForMs(): number {
    return 10 * this.#session.patienceMs;
  }

  async #request(request: PublisherRequest, id = ++this.#lastId): Promise<void> {
    if (this.#publisherEnd) throw this.#publisherEnd;
    (this.#publisher ?? this.#open()).send({ ...request, id });
    // No publisher answers before the call that sends the request has returned.
    return new Promise((resolve, reject) => this.#requests.set(id, { resolve, reject }));
  }

  #open(): PublisherHandle {
    const { options, store } = this.#session;
    const { address, fence, identity, ledger, uploads, threadLink } = options;
    this.#publisher = openPublisher(
      { address, fence, identity, start: this.#start },
      { store, ledger, uploads, threadLink },
      { onReport: (report) => this.#receive(report), onLost: (error) => this.#endPublisher(error) },
    );
    this.sendDeadline();
    return this.#publisher;
  }

  /**
   * A publisher that was lost is not replaced, so the unit is handed back. The old one's last commit may still be on its way
   * to the ledger, where it could undo a commit of its replacement.
   */
  #endPublisher(error: Error): void {
    this.#publisherEnd ??= error;
    this.#publisher?.dispose();
    this.#publisher = undefined;
    this.#session.fail(error);
    for (const id of this.#requests.keys()) this.#finish(id, error);
  }

  #receive(report: PublisherReport): void {
    const pending = 'id' in report ? this.#saves.get(report.id) : undefined;
    switch (report.type) {
      case 'phase':
        if (pending) pending.save.phase = report.phase;
        if (report.error) this.noteFailure(fromPlainError(report.error));
        break;
      case 'released':
        pending?.onReleased();
        break;
      case 'committed':
        this.#timer.published(report.publishMs, report.ref.bytes);
        this.totals.saves++;
        this.totals.saveError = null;
        this.totals.bytes = report.ref.bytes;
        pending?.onCommitted();
        this.#session.emit({ type: 'saved', ref: report.ref, sentBytes: report.sentBytes });
        break;
      case 'done':
        this.#finish(report.id, report.error && fromPlainError(report.error));
        break;
      case 'baseFiles':
        this.baseFiles = report.baseFiles;
        break;
      case 'allUploads':
        this.totals.allUploadsMs = report.ms;
        break;
      case 'tidyFailed':
        this.#session.emit({ type: 'tidy_failed', error: fromPlainError(report.error) });
    }
  }

  #finish(id: number, error: Error | undefined): void {
    const [request, pending] = [this.#requests.get(id), this.#saves.get(id)];
    this.#requests.delete(id);
    this.#saves.delete(id);
    pending?.onReleased();
    if (!error) return void request?.resolve();
    if (isFault(error, 'revoked')) this.#session.fail(error);
    if (pending && !this.#session.failure && !isFault(error, 'abandoned')) this.noteFailure(error);
    request?.reject(error);
  }
}
