import { now } from '../../clock.ts';
import type { TreeTerms } from './launcher-messages.ts';
import { ProcessTree } from './process-tree.ts';

/** A process that survives SIGKILL this long is stuck in a driver, or is another user's. */
const UNKILLABLE_MS = 10_000;

/** A process tree in the launcher's care: suspended while its time is not extended, and cleared when it ends. */
export class WatchedTree {
  readonly tree: ProcessTree;
  protected isSuspended = false;
  protected hasLeaderEnded = false;
  #runUntil: number | null;
  #killedAt: number | undefined;

  constructor({ mark, runUntil }: TreeTerms, leader: number) {
    this.tree = new ProcessTree(mark, leader);
    this.#runUntil = runUntil;
    // An earlier launcher may have left the tree suspended, and only a tree that is known to be so is ever woken.
    this.#keepTime();
  }

  /** Whether the launcher must scan at every look, so as to see the tree's end soon. */
  get isEnding(): boolean {
    return this.hasLeaderEnded;
  }

  /** After a scan. */
  get hasEnded(): boolean {
    return this.hasLeaderEnded && (this.tree.isEmpty || now() - (this.#killedAt ?? now()) > UNKILLABLE_MS);
  }

  allow(runUntil: number | null): void {
    this.#runUntil = runUntil;
    this.#keepTime();
  }

  signal(signal: NodeJS.Signals, to: 'group' | 'tree'): void {
    if (signal === 'SIGKILL') this.#killedAt ??= now();
    if (to === 'group') this.tree.signalGroup(signal);
    else this.tree.signalAll(signal);
  }

  /** The tree was signalled from outside, by the worker or by a shutdown. */
  noteSignal(): void {}

  clear(): void {
    this.hasLeaderEnded = true;
    this.signal('SIGKILL', 'tree');
  }

  /** `ms` have passed since the last look. */
  look(_ms: number, hasScanned: boolean): void {
    // This drops those that have ended, so that a shutdown is not taken to have reached them.
    if (hasScanned) this.tree.liveDescendants();
    this.#keepTime();
  }

  /** A worker that is frozen, or cut off from Redis, extends nothing. So its attempts stand still before their leases end. */
  #keepTime(): void {
    const isOverdue = this.#runUntil !== null && now() >= this.#runUntil;
    if (isOverdue === this.isSuspended) return;
    this.isSuspended = isOverdue;
    this.tree.signalAll(isOverdue ? 'SIGSTOP' : 'SIGCONT');
  }
}
