import { unlessAborted } from '../cancellation.ts';
import { CheckpointError, isDamage } from '../errors.ts';
import { type JobAddress, jobPrefix, type UnitAddress } from '../layout.ts';
import { type CheckpointRef, requireFormat } from '../ref.ts';
import { decodeState } from '../state/encoding.ts';
import { transfer } from '../transfer/transfer.ts';
import { findJobs, listCheckpoints } from '../upkeep/catalog.ts';
import { without } from './ledger.ts';
import type { RestoreOptions } from './options.ts';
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

/** One attempt's way back to its state. It deletes nothing. */
export class Restore {
  readonly #session: Session;
  readonly #signal: AbortSignal;

  constructor(session: Session, signal: AbortSignal) {
    this.#session = session;
    this.#signal = signal;
  }

  async run({ migrate }: RestoreOptions<unknown>): Promise<unknown> {
    const session = this.#session;
    const { owner, refs, skip, problems } = await this.#candidates();
    if (refs.length === 0 && problems.length === 0) return undefined;

    // A suspect is still better than nothing, so the suspects come last, the oldest of them first.
    const order = [...refs.slice(skip), ...refs.slice(0, skip).reverse()];
    const damaged: CheckpointRef[] = [];
    for (const ref of order) {
      requireFormat(ref.format, ref.key);
      if (ref.version !== session.version && !migrate) {
        // Falling back from a suspect must not fail the unit for the sake of an older shape.
        if (skip > 0 && refs[0]?.version === session.version) continue;
        throw new CheckpointError(
          'version_mismatch',
          `Checkpoint ${ref.sequence} holds a state with ${describeVersion(ref.version)}, and the task has ${describeVersion(session.version)}. Run the code that saved it, give restore() a migrate function, or submit a new job.`,
        );
      }
      const loaded = await this.#patiently(() => this.#load(ref, owner)).catch((error) => {
        if (!isDamage(error)) throw error;
        session.emit({ type: 'damaged', error });
        problems.push(error.message);
        damaged.push(ref);
      });
      if (!loaded) continue;

      const passedOver = refs.slice(0, refs.indexOf(ref));
      // Another job's files are not ours to refer to: they go when that job does.
      if (owner === session.options.address) {
        // Only now: if none could be read, this worker may simply have been given the wrong store.
        if (damaged.length > 0) await session.fenced(session.options.ledger.discard(damaged), this.#signal);
        session.suspects = without(passedOver, damaged);
        session.base = loaded.entries;
      }
      session.emit({ type: 'restored', ref, passedOver });
      return migrate && ref.version !== session.version ? migrate(loaded.state, ref.version) : loaded.state;
    }
    throw new CheckpointError(
      'damaged',
      `Unit ${owner.unit} of job ${owner.job} has no intact checkpoint in ${session.store.url}. ${problems.join(' ')} If that is the wrong store, correct SPOTBATCH_CHECKPOINTS and retry the job; otherwise drop them with \`spotbatch checkpoints rollback\`, or submit a new job.`,
    );
  }

  async #candidates(): Promise<Candidates> {
    const session = this.#session;
    // Asked for even with nothing to restore, so that a missing setting shows before any work is done.
    const { store } = session;
    const { address, ledger, sources } = session.options;
    const resumeFrom = sources?.[0]?.job;
    const { kept, skip } = await session.fenced(ledger.kept(), this.#signal);
    session.known = kept;
    if (kept.length > 0 || !resumeFrom) return { owner: address, refs: kept, skip, problems: [] };

    const owner = { ...(await this.#findOrigin(resumeFrom)), unit: address.unit };
    const { checkpoints, problems } = await this.#patiently(() => listCheckpoints(store, owner, this.#signal));
    if (checkpoints.length === 0 && problems.length === 0) session.emit({ type: 'nothing_to_resume' });
    return { owner, refs: checkpoints, skip, problems };
  }

  /** Only the store knows the job's incarnation, as Redis may have been lost since. It may have had this job's id. */
  async #findOrigin(id: string): Promise<JobAddress> {
    const { store, options } = this.#session;
    const found = await this.#patiently(() =>
      unlessAborted(findJobs(store, { team: options.address.team, job: id }), this.#signal),
    );
    const origin = found.find((job) => jobPrefix(job) !== jobPrefix(options.address));
    if (origin) return origin;
    throw new CheckpointError(
      'missing',
      `resumeFrom names job "${id}", but ${store.url} has no checkpoints of it for this team. Check the id; they are deleted when a job's retention ends.`,
    );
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
