import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { clearOnExit, signalGroup } from './leftovers.ts';

const KEPT_CHARACTERS = 4_000_000;

export interface ProcessOptions {
  /** Added to this process's environment. `undefined` takes a variable out. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** All of its standard input. */
  input?: string;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface TestProcess {
  pid: number;
  /** What the process has printed so far. `output` is both streams. */
  readonly stdout: string;
  readonly stderr: string;
  readonly output: string;
  readonly alive: boolean;
  exited: Promise<Exit>;
  /** Resolves once its output matches. Rejects, quoting the output, if it ends first. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
  /** Signals the process alone, not its children. */
  signal(signal: NodeJS.Signals): void;
  /** SIGTERM, and waits for it to end. */
  stop(): Promise<Exit>;
  /** SIGKILL, and waits for it to end. */
  kill(): Promise<Exit>;
}

/** Starts a program in a process group of its own. Nothing in the group outlives the program, or this process. */
export function startProcess(command: string, args: string[] = [], options: ProcessOptions = {}): TestProcess {
  const child = spawn(command, args, { cwd: options.cwd, env: { ...process.env, ...options.env }, detached: true });
  const { pid } = child;
  if (pid === undefined) {
    child.once('error', () => {});
    throw new Error(`Could not start ${command}. Is it installed?`);
  }
  const cancelClearing = clearOnExit({ group: pid });
  // A program may end without reading its input.
  child.stdin.on('error', () => {}).end(options.input);

  const text = { stdout: '', stderr: '', output: '' };
  const changes = new EventEmitter().setMaxListeners(0);
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (chunk: string) => {
      for (const kept of [stream, 'output'] as const) {
        text[kept] += chunk;
        if (text[kept].length > 2 * KEPT_CHARACTERS) text[kept] = text[kept].slice(-KEPT_CHARACTERS);
      }
      changes.emit('change');
    });
  }

  let alive = true;
  child.once('exit', () => {
    signalGroup(pid, 'SIGKILL');
    cancelClearing();
  });
  const exited = new Promise<Exit>((resolve) => {
    child.once('close', (code, signal) => {
      alive = false;
      changes.emit('change');
      resolve({ code, signal });
    });
  });
  const end = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };

  return {
    pid,
    exited,
    get stdout() {
      return text.stdout;
    },
    get stderr() {
      return text.stderr;
    },
    get output() {
      return text.output;
    },
    get alive() {
      return alive;
    },
    async printed(pattern) {
      for (;;) {
        const match = pattern.exec(text.output);
        if (match) return match;
        if (!alive) throw new Error(`${command} ended without printing ${pattern}:\n${text.output.slice(-4000)}`);
        await once(changes, 'change');
      }
    },
    signal: (signal) => void child.kill(signal),
    stop: () => end('SIGTERM'),
    kill: () => end('SIGKILL'),
  };
}
