import { type ChildProcess, fork } from 'node:child_process';
import type { Environment } from './environment.ts';
import type { Exit, FromLauncher, LaunchOrder, ToLauncher } from './launcher-messages.ts';
import { signalGroup } from './process-group.ts';

const PULSE_EVERY_MS = 200;
/** Each of these makes the process smaller, and so its forks faster. */
const NODE_FLAGS = ['--max-semi-space-size=1', '--single-threaded', '--v8-pool-size=1', '--stack-trace-limit=0'];
const LEAN_ENV = { UV_THREADPOOL_SIZE: '1', MALLOC_ARENA_MAX: '1' };

export interface Launched {
  /** Resolves once the program has exited, and the rest of its process group was killed. */
  exited: Promise<Exit>;
  /** Signals its whole process group. */
  signal(signal: NodeJS.Signals): void;
}

interface Pending {
  pid?: number;
  onOutput(text: string): void;
  resolve(exit: Exit): void;
  reject(error: Error): void;
}

/** This thread's end of a launcher process. Each of the two kills the programs if the other dies. */
export class Launcher {
  hasEnded = false;
  /** Programs that were ordered, and have neither started nor been refused. */
  backlog = 0;
  readonly #process: ChildProcess;
  readonly #pending = new Map<number, Pending>();
  #launches = 0;
  #taskEnv: Environment | undefined;
  #pulse: NodeJS.Timeout | undefined;

  constructor() {
    this.#process = fork(new URL('./launcher-process.js', import.meta.url), {
      execArgv: NODE_FLAGS,
      env: { ...LEAN_ENV, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
      // Out of the worker's process group, so that it outlives a SIGKILL of that group.
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
      .on('message', (message) => this.#receive(message as FromLauncher))
      .on('error', (error) => this.#died(error.message))
      .on('close', (code, signal) => this.#died(signal ?? `exit code ${code}`));
    // While programs run, the pulse is what keeps this thread alive.
    this.#process.unref();
    this.#process.channel?.unref();
  }

  launch(order: LaunchOrder, taskEnv: Environment, onOutput: (text: string) => void): Launched {
    const id = ++this.#launches;
    this.backlog++;
    const exited = new Promise<Exit>((resolve, reject) => this.#pending.set(id, { onOutput, resolve, reject }));
    this.#pulse ??= setInterval(() => this.#beat(), PULSE_EVERY_MS);
    if (taskEnv !== this.#taskEnv) this.#send({ type: 'inherit', env: taskEnv });
    this.#taskEnv = taskEnv;
    this.#send({ type: 'start', id, order });
    return { exited, signal: (signal) => this.#send({ type: 'signal', id, signal }) };
  }

  #send(message: ToLauncher): void {
    this.#process.send?.(message, () => {});
  }

  #beat(): void {
    this.#send({ type: 'pulse' });
    if (this.#pending.size > 0) return;
    clearInterval(this.#pulse);
    this.#pulse = undefined;
  }

  #receive(message: FromLauncher): void {
    const pending = this.#pending.get(message.id);
    if (!pending) return;
    if (pending.pid === undefined) this.backlog--;
    if (message.type === 'started') pending.pid = message.pid;
    else if (message.type === 'output') pending.onOutput(message.text);
    else {
      this.#pending.delete(message.id);
      if (message.type === 'ended') pending.resolve(message.exit);
      else pending.reject(launchError(`The program could not be started: ${message.message}`, message.code));
    }
  }

  #died(how: string): void {
    this.hasEnded = true;
    for (const { pid, resolve, reject } of this.#pending.values()) {
      if (pid) signalGroup(pid, 'SIGKILL');
      // It ignores this signal once it is up. So a shutdown came while it was starting, and would have hit these too.
      if (how === 'SIGTERM') resolve({ code: null, signal: how, captured: '' });
      else reject(launchError(`The process that launches programs has ended (${how})`, 'launcher_ended'));
    }
    this.#pending.clear();
  }
}

const launchError = (message: string, code: string | undefined): Error =>
  Object.assign(new Error(message), { name: 'ProgramError', code, stack: undefined });
