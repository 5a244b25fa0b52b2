import { type ChildProcess, fork } from 'node:child_process';
import { NEVER, now } from '../../clock.ts';
import type { Environment, Exit, FromLauncher, LaunchOrder, ToLauncher, TreeTerms } from './launcher-messages.ts';
import { ProcessTree } from './process-tree.ts';

/** Each of these makes the process smaller, and so its forks faster. */
const NODE_FLAGS = ['--max-semi-space-size=1', '--single-threaded', '--v8-pool-size=1', '--stack-trace-limit=0'];
const LEAN_ENV = { UV_THREADPOOL_SIZE: '1', MALLOC_ARENA_MAX: '1' };

/** The worker's hold on a process tree that a launcher watches. */
export interface TreeHandle {
  /** Resolves once no process of the tree is left. Also if the launcher dies, and then with no exit. */
  ended: Promise<Exit | undefined>;
  /** Whether a shutdown has signalled all of the worker's processes since this tree began, and whom it reached here. */
  readonly shutdownReached: 'nobody' | 'leader' | 'descendants';
  /** The tree is suspended from this time on, until it is given a later one. */
  allowUntil(time: number): void;
  signal(signal: NodeJS.Signals, to: 'group' | 'tree'): void;
  /** Tells that a guarded tree's leader has ended. */
  clear(): void;
}

interface Pending {
  mark: string;
  pid: number | undefined;
  /** Only a program has it. */
  onOutput?(text: string): void;
  resolve(exit: Exit | undefined): void;
  reject(error: Error): void;
}

export const termsOf = (mark: string, runUntil: number): TreeTerms => ({ mark, runUntil: limitOf(runUntil) });
const limitOf = (time: number): number | null => (time === NEVER ? null : time);

/** The worker's end of a launcher process. Each of the two kills the programs if the other dies. */
export class Launcher {
  hasEnded = false;
  /** Programs that were ordered, and have neither started nor been refused. */
  backlog = 0;
  readonly #process: ChildProcess;
  readonly #pending = new Map<number, Pending>();
  #trees = 0;
  #taskEnv: Environment | undefined;
  #shutdown = { upToId: 0, withDescendants: new Set<number>() };
  #idleSince = now();

  constructor() {
    this.#process = fork(new URL('./launcher-process.js', import.meta.url), {
      execArgv: NODE_FLAGS,
      env: { ...LEAN_ENV, PATH: process.env.PATH, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
      // Out of the worker's process group, so that it outlives a SIGKILL of that group.
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
      .on('message', (message) => this.#receive(message as FromLauncher))
      .on('error', () => this.#died(null))
      .on('close', (_, signal) => this.#died(signal));
    this.#process.unref();
    this.#process.channel?.unref();
  }

  get idleMs(): number {
    return this.#pending.size > 0 ? 0 : now() - this.#idleSince;
  }

  launch(terms: TreeTerms, order: LaunchOrder, taskEnv: Environment, onOutput: (text: string) => void): TreeHandle {
    this.backlog++;
    if (taskEnv !== this.#taskEnv) this.#send({ type: 'inherit', env: taskEnv });
    this.#taskEnv = taskEnv;
    const id = ++this.#trees;
    this.#send({ type: 'start', id, terms, order });
    return this.#track(id, { mark: terms.mark, pid: undefined, onOutput });
  }

  /** Has the launcher watch a process that the caller started, as the leader of a session and with the terms' mark. */
  guard(terms: TreeTerms, pid: number): TreeHandle {
    const id = ++this.#trees;
    this.#send({ type: 'guard', id, terms, pid });
    return this.#track(id, { mark: terms.mark, pid });
  }

  retire(): void {
    this.hasEnded = true;
    if (this.#process.connected) this.#process.disconnect();
  }

  #track(id: number, tree: Omit<Pending, 'resolve' | 'reject'>): TreeHandle {
    this.#process.channel?.ref();
    const reached = () => {
      const { upToId, withDescendants } = this.#shutdown;
      return id > upToId ? 'nobody' : withDescendants.has(id) ? 'descendants' : 'leader';
    };
    return {
      ended: new Promise((resolve, reject) => this.#pending.set(id, { ...tree, resolve, reject })),
      get shutdownReached() {
        return reached();
      },
      allowUntil: (time) => this.#send({ type: 'allow', id, runUntil: limitOf(time) }),
      signal: (signal, to) => this.#send({ type: 'signal', id, signal, to }),
      clear: () => this.#send({ type: 'clear', id }),
    };
  }

  #send(message: ToLauncher): void {
    this.#process.send?.(message, () => {});
  }

  #receive(message: FromLauncher): void {
    if (message.type === 'shutdown') {
      this.#shutdown = { upToId: this.#trees, withDescendants: new Set(message.withDescendants) };
      return;
    }
    const pending = this.#pending.get(message.id);
    if (!pending) return;
    if (pending.pid === undefined) this.backlog--;
    if (message.type === 'started') pending.pid = message.pid;
    else if (message.type === 'output') pending.onOutput?.(message.text);
    else {
      this.#pending.delete(message.id);
      this.#idleSince = now();
      if (this.#pending.size === 0) this.#process.channel?.unref();
      if (message.type === 'ended') pending.resolve(message.exit);
      else pending.reject(unstartable(message));
    }
  }

  #died(signal: NodeJS.Signals | null): void {
    this.hasEnded = true;
    // The launcher ignores this signal once it is up. So a shutdown came while it was starting.
    if (signal === 'SIGTERM') this.#shutdown.upToId = this.#trees;
    for (const { mark, pid, onOutput, resolve } of this.#pending.values()) {
      // Nobody could learn how a program ends. A guarded tree is the worker's own child, and can be guarded anew.
      if (onOutput) {
        const tree = new ProcessTree(mark, pid);
        tree.signalAll('SIGKILL');
        tree.forget();
      }
      resolve(undefined);
    }
    this.#pending.clear();
  }
}

function unstartable({ code, message }: { code: string | undefined; message: string }): Error {
  const error = new Error(`The program could not be started: ${message}`);
  return Object.assign(error, { name: 'ProgramError', code, stack: undefined });
}
