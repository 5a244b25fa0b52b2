import { CheckpointError, isDamage } from '../errors.ts';
import { FencedLedger } from '../fenced-ledger.ts';
import { countToPassOver, without } from '../keeping.ts';
import type { UnitAddress } from '../layout.ts';
import type { StartingPoint } from '../publish/messages.ts';
import { type CheckpointRef, requireFormat } from '../ref.ts';
import { removeFolder } from '../remove-folder.ts';
import { decodeState } from '../state/encoding.ts';
import { retryDuringOutage } from '../stores/retry.ts';
import { transfer } from '../transfer/transfer.ts';
import { findForgotten } from '../upkeep/adoption.ts';
import type { RestoreOptions } from './options.ts';
import { findResumed, requireSameUnit } from './resume.ts';
import type { Session } from './session.ts';

interface Candidates {
  owner: UnitAddress;
  /** Newest first. */
  refs: CheckpointRef[];
  /** How many of the newest to pass over, because attempts kept failing from them. */
  skip: number;
  /** Damage that is already known. */
  problems: string[];
}

interface RestoreResult {
  /** Undefined if the unit has no checkpoint. */
  restored: { state: unknown; version: string | null } | undefined;
  start: StartingPoint;
}

const describeVersion = (version: string | null) => (version === null ? 'no version' : `version ${version}`);

/** Whether a saved version came after the task's own. Only numbers can tell, so this is false for other versions. */
const isHigher = (version: string | null, own: string | null) =>
  Number(version ?? undefined) > Number(own ?? undefined);

/** Finds, downloads and verifies the checkpoint that an attempt starts from. It deletes nothing from the store. */
export class Restore {
  readonly #session: Session;
  readonly #signal: AbortSignal;
  readonly #ledger: FencedLedger;

  constructor(session: Session, signal: AbortSignal) {
    this.#session = session;
    this.#signal = signal;
    this.#ledger = new FencedLedger(session.options.ledger, signal);
  }

  async run({ migrate }: RestoreOptions<unknown>): Promise<RestoreResult> {
    const session = this.#session;
    const { owner, refs, skip, problems } = await this.#candidates();
    const start: StartingPoint = { ledgerView: this.#ledger.view, passedOver: [], baseFiles: [] };
    if (refs.length === 0 && problems.length === 0) return { restored: undefined, start };

    const canRead = ({ version }: CheckpointRef) =>
      version === session.version || (migrate !== undefined && !isHigher(version, session.version));
    // A worker that cannot read the newest must not fall back, which would drop what newer workers have saved.
    const [newest] = refs;
    if (newest) requireFormat(newest.format, newest.key);
    if (newest && !canRead(newest)) throw this.#unknownVersion(newest);

    // A checkpoint from which attempts failed is still better than none, so those come last, the oldest first.
    const order = [...refs.slice(skip), ...refs.slice(0, skip).reverse()];
    const damaged: CheckpointRef[] = [];
    for (const ref of order) {
      requireFormat(ref.format, ref.key);
      if (!canRead(ref)) {
        // When newer checkpoints are being passed over, an older one of another version must not hold up the unit.
        if (skip > 0) continue;
        throw this.#unknownVersion(ref);
      }
      const loaded = await this.#retrying(() => this.#load(ref, owner)).catch((error) => {
        if (!isDamage(error)) throw error;
        session.emit({ type: 'damaged', error });
        problems.push(error.message);
        damaged.push(ref);
      });
      if (!loaded) continue;

      const state =
        migrate && ref.version !== session.version ? await migrate(loaded.state, ref.version) : loaded.state;
      if (state === undefined) {
        if (skip > 0 && newest?.version === session.version) continue;
        throw this.#unknownVersion(ref);
      }

      const passedOver = refs.slice(0, refs.indexOf(ref));
      // A save must not refer to another job's files, which are deleted with that job.
      if (owner === session.options.address) {
        // Damaged checkpoints are dropped only once another was read. If none can be, this worker may simply have been given the wrong store.
        await this.#ledger.discard(damaged);
        start.passedOver = without(passedOver, damaged);
        start.baseFiles = loaded.entries;
      }
      session.emit({ type: 'restored', ref, passedOver });
      return { restored: { state, version: ref.version }, start };
    }
    throw new CheckpointError(
      'damaged',
      `Unit ${owner.unit} of job ${owner.job} has no intact checkpoint in ${session.store.url}. ${problems.join(' ')} If that is the wrong store, correct SPOTBATCH_CHECKPOINTS and retry the job; otherwise drop them with \`spotbatch checkpoints rollback\`, or submit a new job.`,
    );
  }

  #unknownVersion({ sequence, version }: CheckpointRef): CheckpointError {
    return new CheckpointError(
      'version_mismatch',
      `Checkpoint ${sequence} holds a state with ${describeVersion(version)}, and this worker's task has ${describeVersion(this.#session.version)}. Start a worker with the code that saved it, or with a higher version and a migrate function that converts it. To start over, roll the unit back to 0.`,
    );
  }

  /** The unit's own checkpoints, with any that the ledger has forgotten. Those are committed again, under this fence. */
  async #ownCheckpoints(): Promise<Candidates> {
    const session = this.#session;
    const { address: owner, fence } = session.options;
    const recorded = await this.#ledger.read();
    const { kept, problems } = await this.#retrying(() =>
      findForgotten(session.store, owner, recorded, { beforeFence: fence, signal: this.#signal }),
    );
    for (const problem of problems) session.emit({ type: 'damaged', error: new CheckpointError('damaged', problem) });
    if (!kept) return { owner, refs: recorded.kept, skip: countToPassOver(recorded.kept, recorded.failures), problems };
    const refs = await this.#ledger.commit(kept);
    session.emit({ type: 'adopted', ref: refs[0] as CheckpointRef });
    return { owner, refs, skip: 0, problems };
  }

  async #candidates(): Promise<Candidates> {
    const session = this.#session;
    // The store is looked up even with nothing to restore, so that a missing setting shows before any work is done.
    const { store } = session;
    const { address, identity, sources = [] } = session.options;
    const own = await this.#ownCheckpoints();
    requireSameUnit(own.refs, identity);
    if (own.refs.length > 0 || own.problems.length > 0 || sources.length === 0) return own;

    const found = await this.#retrying(() => findResumed({ store, signal: this.#signal, address, identity }, sources));
    if (found) return { owner: found.owner, refs: found.checkpoints, skip: 0, problems: found.problems };
    session.emit({ type: 'nothing_to_resume' });
    return own;
  }

  #retrying<Result>(work: () => Promise<Result>): Promise<Result> {
    const session = this.#session;
    const onOutage = (error: Error) => session.emit({ type: 'restore_delayed', error });
    return retryDuringOutage(work, { forMs: session.patienceMs, signal: this.#signal, onOutage });
  }

  async #load(ref: CheckpointRef, owner: UnitAddress) {
    const session = this.#session;
    const folder = ref.files ? await session.newFolder() : '';
    const arena = session.takeArena();
    try {
      const encoded = arena.take(ref.size);
      const entries = await transfer(
        'download',
        { ref, encoded, folder },
        { store: session.store, signal: this.#signal },
      );
      return { entries, state: decodeState(encoded, { key: ref.key, folder, owner }) };
    } catch (error) {
      await removeFolder(folder);
      throw error;
    } finally {
      session.returnArena(arena);
    }
  }
}
