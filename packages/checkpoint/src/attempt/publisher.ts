import { childOf, unlessAborted } from '../cancellation.ts';
import { CheckpointError, isFault } from '../errors.ts';
import type { SaveTimer } from '../interval/save-timer.ts';
import { keptAfter, without } from '../keeping.ts';
import { unitPrefix } from '../layout.ts';
import type { CheckpointRef } from '../ref.ts';
import { transfer } from '../transfer/transfer.ts';
import type { Uploaded } from '../transfer/upload.ts';
import { writePointer } from '../upkeep/item-pointers.ts';
import type { TurnRequest } from '../upload-queue.ts';
import type { Session } from './session.ts';
import type { Snapshot } from './snapshot.ts';

/** A commit that takes longer met an outage of Redis or a long step of the task, and says nothing of what saves cost. */
const ORDINARY_COMMIT_MS = 250;

/** One snapshot on its way to being committed. */
export interface Flight {
  /** Somebody waits for this very one, so no newer snapshot may replace it. */
  readonly isAwaited: boolean;
  /** `queued`: it waits for an earlier snapshot, or for its turn. `failing`: its upload has failed at least once, and is being tried again. */
  phase: 'queued' | 'uploading' | 'failing' | 'committing';
  /** Resolves once the snapshot's memory is free. */
  released: Promise<unknown>;
  landed: Promise<CheckpointRef>;
  abandon(): void;
}

export interface PublishOptions {
  isAwaited: boolean;
  final: boolean;
  /** The work that the snapshot holds and no committed one does. */
  workMs: number;
}

/** Takes snapshots through upload, copy, commit and pruning, one at a time and in order. */
export class Publisher {
  /** Oldest first, until they have landed or failed. All but the first are queued. */
  flights: Flight[] = [];
  saves = 0;
  failedSaves = 0;
  saveError: string | null = null;
  bytes: number | null = null;
  allUploadsMs: number | null = null;
  readonly #session: Session;
  readonly #timer: SaveTimer;
  /** This attempt's name in the worker's upload queue. */
  readonly #name: string;
  /** The turn that is asked for and not yet given back. */
  #turn: Pick<TurnRequest, 'bytes' | 'workMs'> | undefined;
  #tries = 0;
  #sequence = 0;
  #queue: Promise<unknown> = Promise.resolve();
  #tidies: Promise<unknown> = Promise.resolve();
  /** What a failed tidy left for the next. */
  #unmarked: CheckpointRef[] = [];
  #written: string[] = [];

  constructor(session: Session, timer: SaveTimer) {
    this.#session = session;
    this.#timer = timer;
    this.#name = `${unitPrefix(session.options.address)}${session.options.fence}`;
  }

  /** `onLanded` runs before anybody who waits for the flight does. */
  publish(snapshot: Snapshot, { isAwaited, final, workMs }: PublishOptions, onLanded: () => void): Flight {
    const { controller, release } = childOf(this.#session.signal);
    const uploaded = unlessAborted(this.#queue, controller.signal)
      .then(() => this.#upload(snapshot, workMs, flight, controller.signal))
      .finally(() => {
        release();
        // Removing its files need not hold up the commit.
        this.#afterTidies(snapshot.release());
      });
    const landed = uploaded
      .then((upload) => {
        flight.phase = 'committing';
        return this.#commit(snapshot, upload, final, onLanded);
      })
      .catch((error: Error) => {
        if (error !== controller.signal.reason && !this.#session.failure) this.failed(error);
        if (isFault(error, 'stale_snapshot')) this.#session.base = [];
        throw error;
      })
      .finally(() => {
        this.flights = this.flights.filter((other) => other !== flight);
      });
    const flight: Flight = {
      isAwaited,
      phase: 'queued',
      released: uploaded.catch(() => {}),
      landed,
      abandon: () => controller.abort(),
    };
    this.#queue = Promise.allSettled([this.#queue, landed]).then(() => {});
    this.flights.push(flight);
    return flight;
  }

  failed(error: Error): void {
    this.failedSaves++;
    this.saveError = error.message;
    this.#session.emit({ type: 'save_failed', error });
  }

  /** Every snapshot so far has landed or failed. */
  async settled(): Promise<void> {
    await this.#queue;
  }

  /** What has landed so far is marked, and what it displaced is pruned. */
  async tidied(): Promise<void> {
    await this.#tidies;
  }

  /** Waits for a save, but no longer than `checkpoint()` would: a background save is tried again for ever. */
  async withinPatience(landed: Promise<unknown>): Promise<void> {
    const expiry = new AbortController();
    const timer = setInterval(() => {
      if (this.flights[0]?.phase !== 'failing') return;
      expiry.abort(new CheckpointError('unreachable', `The unit's last save did not land. ${this.saveError}`));
    }, this.#awaitedForMs);
    await unlessAborted(landed, expiry.signal).finally(() => clearInterval(timer));
  }

  get #awaitedForMs(): number {
    return 10 * this.#session.patienceMs;
  }

  /** Marks the newest checkpoint, which this attempt has committed, as the state in which the unit ends. */
  async markFinal(): Promise<void> {
    const session = this.#session;
    const [newest, ...older] = session.kept ?? (await session.readLedger()).kept;
    if (!newest || newest.final) return;
    const ref = { ...newest, final: true };
    this.#tidyAfter(ref, [], await session.commit([ref, ...older]));
  }

  /** Tells the worker's upload queue of a new deadline. */
  hurry(): void {
    this.#askForTurn()?.catch(() => {});
  }

  /** The attempt has ended, so its saves no longer count among the worker's. */
  leaveQueue(): void {
    if (this.#tries > 0) this.#session.options.uploads?.leave(this.#name).catch(() => {});
  }

  #askForTurn(): Promise<void> | undefined {
    const { leftMs } = this.#session.stop;
    const deadline = { leftMs: Number.isFinite(leftMs) ? leftMs : null };
    return this.#turn && this.#session.options.uploads?.ask({ attempt: this.#name, ...this.#turn, ...deadline });
  }

  #giveBackTurn(sentBytes: number | null): void {
    if (!this.#turn) return;
    this.#turn = undefined;
    this.#session.options.uploads?.giveBack({ attempt: this.#name, sentBytes }).then(
      (allUploadsMs) => {
        this.allUploadsMs = allUploadsMs;
      },
      () => {},
    );
  }

  async #inTurn(bytes: number, workMs: number, signal: AbortSignal, upload: () => Promise<Uploaded>) {
    this.#turn = { bytes, workMs };
    try {
      const granted = this.#askForTurn();
      if (granted) await unlessAborted(granted, signal);
      return await upload();
    } finally {
      this.#giveBackTurn(null);
    }
  }

  #afterTidies(work: Promise<unknown>): void {
    this.#tidies = Promise.all([this.#tidies, work]).then(() => {});
  }

  #upload({ encoded, frozen }: Snapshot, workMs: number, flight: Flight, signal: AbortSignal): Promise<Uploaded> {
    const session = this.#session;
    const { address, fence, identity } = session.options;
    if (session.failure) throw session.failure;
    const bytes = frozen.reduce((sum, entry) => sum + ('copy' in entry ? entry.size : 0), encoded.length);
    const once = async () => {
      // A unit that has a checkpoint has its pointer already.
      if (identity?.item && session.known.length === 0)
        await writePointer(session.store, address, identity.item, signal);
      // Each try has keys of its own, so a request that arrives late cannot touch what a later try commits.
      const job = { address, id: { fence, save: ++this.#tries }, encoded, frozen, base: session.base };
      return this.#inTurn(bytes, workMs, signal, () => {
        if (flight.phase === 'queued') flight.phase = 'uploading';
        const onSent = (sentBytes: number) => this.#giveBackTurn(sentBytes);
        return transfer('upload', job, { store: session.store, signal, onSent });
      });
    };
    const forMs = flight.isAwaited ? this.#awaitedForMs : Number.POSITIVE_INFINITY;
    return session.patiently(once, forMs, signal, (error) => {
      flight.phase = 'failing';
      this.failed(error);
    });
  }

  /**
   * Whatever goes wrong in here, nothing is deleted: even `revoked` may be the answer to a replay of a commit that had
   * landed. The sweep knows which it was.
   */
  async #commit(snapshot: Snapshot, upload: Uploaded, final: boolean, onLanded: () => void): Promise<CheckpointRef> {
    const session = this.#session;
    const began = performance.now();
    // Left in, they would push out the checkpoint that worked, and be the next to fall back on.
    await session.dropSuspects();
    const before = session.kept ?? (await session.readLedger()).kept;
    this.#sequence = Math.max(this.#sequence, ...session.known.map((ref) => ref.sequence)) + 1;
    const { version, savedAt } = snapshot;
    const { identity } = session.options;
    const ref: CheckpointRef = {
      ...upload.content,
      sequence: this.#sequence,
      version,
      savedAt,
      ...(final && { final }),
      ...(identity && { identity }),
    };

    const kept = await session.commit(keptAfter(ref, before)).catch((error) => {
      // It is no longer known what the ledger keeps, so the next save may lean on nothing.
      session.base = [];
      throw error;
    });
    session.base = upload.entries;

    const commitMs = performance.now() - began;
    this.#timer.published(upload.ms + (commitMs < ORDINARY_COMMIT_MS ? commitMs : 0), ref.bytes);
    this.saves++;
    this.saveError = null;
    this.bytes = ref.bytes;
    onLanded();
    this.#tidyAfter(ref, upload.written, kept);
    session.emit({ type: 'saved', ref, sentBytes: upload.sentBytes });
    return ref;
  }

  #tidyAfter(ref: CheckpointRef, written: string[], kept: CheckpointRef[]): void {
    const dropped = without(this.#session.known, kept);
    this.#afterTidies(this.#tidies.then(() => this.#tidy(ref, written, kept, dropped)));
  }

  async #tidy(ref: CheckpointRef, written: string[], kept: CheckpointRef[], dropped: CheckpointRef[]): Promise<void> {
    const session = this.#session;
    this.#unmarked = without([...this.#unmarked, ref], dropped);
    this.#written = this.#written.concat(written);
    const job = { address: session.options.address, unmarked: this.#unmarked, written: this.#written, kept, dropped };
    try {
      await transfer('tidy', job, session);
      this.#unmarked = [];
      this.#written = [];
      session.known = without(session.known, dropped);
    } catch (error) {
      if (!session.signal.aborted) session.emit({ type: 'tidy_failed', error: error as Error });
    }
  }
}
