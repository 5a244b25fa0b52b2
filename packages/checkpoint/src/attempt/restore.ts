import { CheckpointError, isDamage } from '../errors.ts';
import { countSuspects, without } from '../keeping.ts';
import type { UnitAddress } from '../layout.ts';
import { type CheckpointRef, requireFormat } from '../ref.ts';
import { decodeState } from '../state/encoding.ts';
import { transfer } from '../transfer/transfer.ts';
import { findForgotten } from '../upkeep/adoption.ts';
import type { RestoreOptions } from './options.ts';
import { findResumed, requireSameUnit } from './resume.ts';
import { removeFolder, type Session } from './session.ts';

interface Candidates {
  owner: UnitAddress;
  /** Newest first. */
  refs: CheckpointRef[];
  skip: number;
  /** Damage that is already known. */
  problems: string[];
}

const describeVersion = (version: string | null) => (version === null ? 'no version' : `version ${version}`);

/** Only where versions are numbers can code tell that a version came after its own. False for any other. */
const isHigher = (version: string | null, own: string | null) =>
  Number(version ?? undefined) > Number(own ?? undefined);

/** One attempt's way back to its state. It deletes nothing. */
export class Restore {
  readonly #session: Session;
  readonly #signal: AbortSignal;

  constructor(session: Session, signal: AbortSignal) {
    this.#session = session;
    this.#signal = signal;
  }

  async run({ migrate }: RestoreOptions<unknown>): Promise<{ state: unknown; version: string | null } | undefined> {
    const session = this.#session;
    const { owner, refs, skip, problems } = await this.#candidates();
    if (refs.length === 0 && problems.length === 0) return undefined;

    const canRead = ({ version }: CheckpointRef) =>
      version === session.version || (migrate !== undefined && !isHigher(version, session.version));
    // A worker that cannot read the newest must not fall back, which would drop what newer workers have saved.
    const [newest] = refs;
    if (newest) requireFormat(newest.format, newest.key);
    if (newest && !canRead(newest)) throw this.#unknownVersion(newest);

    // A suspect is still better than nothing, so the suspects come last, the oldest of them first.
    const order = [...refs.slice(skip), ...refs.slice(0, skip).reverse()];
    const damaged: CheckpointRef[] = [];
    for (const ref of order) {
      requireFormat(ref.format, ref.key);
      if (!canRead(ref)) {
        // Falling back from a suspect must not hold up the unit for the sake of an older shape.
        if (skip > 0) continue;
        throw this.#unknownVersion(ref);
      }
      const loaded = await this.#patiently(() => this.#load(ref, owner)).catch((error) => {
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
      // Another job's files are not ours to refer to: they go when that job does.
      if (owner === session.options.address) {
        // Only now: if none could be read, this worker may simply have been given the wrong store.
        await session.discard(damaged, this.#signal);
        session.suspects = without(passedOver, damaged);
        session.base = loaded.entries;
      }
      session.emit({ type: 'restored', ref, passedOver });
      return { state, version: ref.version };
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
    const held = await session.readLedger(this.#signal);
    const { kept, problems } = await this.#patiently(() =>
      findForgotten(session.store, owner, held, { beforeFence: fence, signal: this.#signal }),
    );
    for (const problem of problems) session.emit({ type: 'damaged', error: new CheckpointError('damaged', problem) });
    if (!kept) return { owner, refs: held.kept, skip: countSuspects(held.kept, held.failures), problems };
    const refs = await session.commit(kept, this.#signal);
    session.emit({ type: 'adopted', ref: refs[0] as CheckpointRef });
    return { owner, refs, skip: 0, problems };
  }

  async #candidates(): Promise<Candidates> {
    const session = this.#session;
    // Asked for even with nothing to restore, so that a missing setting shows before any work is done.
    const { store } = session;
    const { address, identity, sources = [] } = session.options;
    const own = await this.#ownCheckpoints();
    requireSameUnit(own.refs, identity);
    if (own.refs.length > 0 || own.problems.length > 0 || sources.length === 0) return own;

    const found = await this.#patiently(() => findResumed({ store, signal: this.#signal, address, identity }, sources));
    if (found) return { owner: found.owner, refs: found.checkpoints, skip: 0, problems: found.problems };
    session.emit({ type: 'nothing_to_resume' });
    return own;
  }

  #patiently<Result>(work: () => Promise<Result>): Promise<Result> {
    const session = this.#session;
    return session.patiently(work, session.patienceMs, this.#signal, (error) =>
      session.emit({ type: 'restore_delayed', error }),
    );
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
