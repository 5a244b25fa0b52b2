import type { ChildProcess } from 'node:child_process';
import type { Exit, TreeTerms } from './launcher-messages.ts';
import { IDLE_MS, Leftovers } from './leftovers.ts';
import { readBytesMoved, readProcess } from './process-table.ts';
import type { ProgramOutput } from './program-output.ts';
import { WatchedTree } from './watched-tree.ts';

/** Between SIGTERM and SIGKILL, for leftovers. */
const KILL_AFTER_MS = 1000;
/** Most programs set their signal handlers as they start, so at first every look reads them. */
const EARLY_LOOKS = 10;
const TELL_OF_WAIT_MS = 2000;

/** A program as its launcher sees it. It has ended when it has exited, and what it left behind has finished or been ended. */
export class LaunchedProgram extends WatchedTree {
  readonly output: ProgramOutput;
  readonly folder: string;
  readonly #leftovers = new Leftovers();
  #exit: Pick<Exit, 'code' | 'signal'> = { code: null, signal: null };
  #handlesSigterm = false;
  #wereLeftoversSignalled = false;
  #looks = 0;
  #waitedMs = 0;
  #terminatedAtMs: number | undefined;

  constructor(terms: TreeTerms, child: ChildProcess, output: ProgramOutput, folder: string) {
    super(terms, child.pid as number);
    this.output = output;
    this.folder = folder;
    child.on('exit', (code, signal) => {
      this.#exit = { code, signal };
      this.hasLeaderEnded = true;
    });
  }

  override get hasEnded(): boolean {
    return super.hasEnded && (this.output.canClose || this.#waitedMs >= KILL_AFTER_MS);
  }

  override noteSignal(): void {
    this.#wereLeftoversSignalled ||=
      this.hasLeaderEnded && this.#terminatedAtMs === undefined && this.tree.hasKnownDescendants;
  }

  /** Call it once it has ended. */
  finish(): Exit {
    return {
      ...this.#exit,
      captured: this.output.close(),
      handlesSigterm: this.#handlesSigterm,
      wereLeftoversSignalled: this.#wereLeftoversSignalled,
    };
  }

  override look(ms: number, hasScanned: boolean): void {
    super.look(ms, hasScanned);
    this.output.flush();
    if (this.hasLeaderEnded) {
      if (!this.isSuspended) this.#awaitLeftovers(ms);
    } else if (hasScanned || ++this.#looks <= EARLY_LOOKS) {
      this.#handlesSigterm = readProcess(this.tree.leader as number)?.handlesSigterm ?? this.#handlesSigterm;
    }
  }

  #awaitLeftovers(ms: number): void {
    const waitedBefore = this.#waitedMs;
    this.#waitedMs += ms;
    if (this.#terminatedAtMs !== undefined) {
      if (this.#waitedMs - this.#terminatedAtMs >= KILL_AFTER_MS) this.signal('SIGKILL', 'tree');
      return;
    }
    const left = this.tree.liveDescendants();
    const names = left.map(({ name, pid }) => `${name} (${pid})`).slice(0, 10);
    const tell = (what: string) => this.output.note(`${what}${names.length > 0 ? ': ' : ''}${names.join(', ')}`);
    const usages = left.map((facts) => ({ ...facts, bytes: readBytesMoved(facts.pid) }));
    // After a failure nothing counts, so the leftovers get only the time to write out what they hold.
    const isWaiting = this.#exit.code === 0 ? this.#leftovers.areWorking(usages, ms) : this.#waitedMs < IDLE_MS;
    if (!isWaiting) {
      tell(`ending what the program left ${this.#exit.code === 0 ? 'idle' : 'behind'}`);
      this.#terminatedAtMs = this.#waitedMs;
      this.signal('SIGTERM', 'tree');
    } else if (waitedBefore < TELL_OF_WAIT_MS && this.#waitedMs >= TELL_OF_WAIT_MS) {
      tell('the program has exited; waiting for what it started');
    }
  }
}
