import type { ChildProcess } from 'node:child_process';
import { NEVER, now } from '../../clock.ts';
import { type TreeHandle, termsOf } from '../processes/launcher.ts';
import { chooseLauncher } from '../processes/launchers.ts';
import { ProcessTree, scanProcesses } from '../processes/process-tree.ts';
import type { SpawnedRunner } from './spawn-runner.ts';

const LOOK_EVERY_MS = 100;

/** A runner's process and its descendants. A launcher suspends them past `runUntil`, and kills them if the worker dies. */
export class GuardedProcess {
  readonly child: ChildProcess;
  /** Resolves once the process has ended and its descendants have been killed. */
  readonly exited: Promise<{ code: number | null; signal: NodeJS.Signals | null }>;
  runUntil = NEVER;
  readonly #tree: ProcessTree;
  #handle: TreeHandle | undefined;
  #hasExited = false;
  #accepted = new Set<number>();
  #foundNoneAt = 0;

  constructor({ child, mark }: SpawnedRunner) {
    this.child = child;
    this.#tree = new ProcessTree(mark, child.pid);
    if (child.pid !== undefined) this.#guard(child.pid);
    child.once('exit', () => this.#clear());
    this.exited = new Promise((resolve) => child.once('close', (code, signal) => resolve({ code, signal })));
  }

  /** Whether a shutdown signalled processes that the task had started, which may then have left their work undone. */
  get wereDescendantsSignalled(): boolean {
    return this.#handle?.shutdownReached === 'descendants';
  }

  /** The descendants that it has now belong to the runner itself, as a browser that `setup` has started does. */
  acceptDescendants(): void {
    this.#accepted = new Set(this.#listDescendants());
  }

  /** A look takes a millisecond, so unless it `mustLook`, a runner that was just found to have none is taken at that. */
  hasNewDescendants(mustLook: boolean): boolean {
    if (!mustLook && now() - this.#foundNoneAt < LOOK_EVERY_MS) return false;
    const hasNew = this.#listDescendants().some((pid) => !this.#accepted.has(pid));
    if (!hasNew) this.#foundNoneAt = now();
    return hasNew;
  }

  #listDescendants(): number[] {
    scanProcesses();
    return this.#tree.liveDescendants().map(({ pid }) => pid);
  }

  allowUntil(time: number): void {
    if (time === this.runUntil) return;
    this.runUntil = time;
    this.#handle?.allowUntil(time);
  }

  kill(): void {
    if (!this.#hasExited) this.#tree.signalAll('SIGKILL');
  }

  #guard(pid: number): void {
    this.#handle = chooseLauncher().guard(termsOf(this.#tree.mark, this.runUntil), pid);
    void this.#handle.ended.then(() => {
      if (this.#hasExited) return;
      // The launcher died, and may have left the tree suspended.
      if (now() < this.runUntil) this.#tree.signalAll('SIGCONT');
      this.#guard(pid);
    });
  }

  #clear(): void {
    this.kill();
    this.#hasExited = true;
    this.#tree.forget();
    this.#handle?.clear();
  }
}
