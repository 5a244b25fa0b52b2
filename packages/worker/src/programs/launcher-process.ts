// The entry point of the launcher: a small process that starts a task thread's programs, and ends them if that thread
// or its worker dies. A fork costs time in proportion to the parent's memory, so this imports next to nothing.
import { type ChildProcess, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import type { FromLauncher, LaunchOrder, ToLauncher } from './launcher-messages.ts';
import { signalGroup } from './process-group.ts';

const LOOK_EVERY_MS = 100;
/** Of what one program prints between two looks. The rest is dropped, so that it cannot flood the worker. */
const MOST_CHARACTERS = 256 * 1024;
/** A process that left the group can hold the pipes open for ever. */
const LAST_OUTPUT_MS = 1000;

const runs = new Map<number, Run>();
let heardAt = performance.now();
let taskEnv = {};
let looks: NodeJS.Timeout | undefined;

/** A failure to send means that the worker has gone, which `disconnect` deals with. */
const send = (message: FromLauncher) => process.send?.(message, () => {});

class Run {
  readonly order: LaunchOrder;
  readonly #id: number;
  /** Undefined once the leader has exited, as its number may then be given to another process. */
  #group: number | undefined;
  #output = '';
  #dropped = 0;
  #captured = '';
  #isSending = false;
  #isFrozen = false;

  constructor(id: number, order: LaunchOrder, child: ChildProcess) {
    this.order = order;
    this.#id = id;
    this.#group = child.pid;
    const { captureBytes } = order;
    child.stderr?.setEncoding('utf8').on('data', (text) => this.#print(text));
    child.stdout?.setEncoding('utf8').on('data', (text) => {
      if (captureBytes === undefined) this.#print(text);
      else if (this.#captured.length <= captureBytes) this.#captured += text;
    });
    let giveUp: NodeJS.Timeout;
    child.on('exit', () => {
      this.signal('SIGKILL');
      this.#group = undefined;
      giveUp = setTimeout(() => [child.stdout?.destroy(), child.stderr?.destroy()], LAST_OUTPUT_MS);
    });
    child.on('close', (code, signal) => {
      clearTimeout(giveUp);
      runs.delete(id);
      this.#flush();
      send({ type: 'ended', id, exit: { code, signal, captured: this.#captured } });
    });
  }

  signal(signal: NodeJS.Signals): void {
    if (this.#group) signalGroup(this.#group, signal);
  }

  /** A frozen worker cannot renew its leases, nor stop its programs when they lapse. So they freeze with it. */
  look(silentMs: number): void {
    if (!this.#isSending) this.#flush();
    if (this.#isFrozen === silentMs > this.order.silenceMs) return;
    this.#isFrozen = !this.#isFrozen;
    this.signal(this.#isFrozen ? 'SIGSTOP' : 'SIGCONT');
  }

  #print(text: string): void {
    this.#output += text;
    if (this.#output.length < 2 * MOST_CHARACTERS) return;
    this.#dropped += this.#output.length - MOST_CHARACTERS;
    this.#output = this.#output.slice(-MOST_CHARACTERS);
  }

  #flush(): void {
    if (!this.#output) return;
    const gap = this.#dropped > 0 ? `\n[${this.#dropped} characters left out]\n` : '';
    this.#isSending = true;
    process.send?.({ type: 'output', id: this.#id, text: gap + this.#output } satisfies FromLauncher, () => {
      this.#isSending = false;
    });
    this.#output = '';
    this.#dropped = 0;
  }
}

function look(): void {
  for (const run of runs.values()) run.look(performance.now() - heardAt);
  if (runs.size > 0) return;
  clearInterval(looks);
  looks = undefined;
}

function start(id: number, order: LaunchOrder): void {
  const refuse = ({ code, message }: NodeJS.ErrnoException) => send({ type: 'unstartable', id, code, message });
  try {
    const { file, args, argv0, cwd } = order;
    // `spawn` reads the prototype too. A copy would dirty pages, each of which costs a fault after every fork.
    const env = Object.setPrototypeOf(order.env, taskEnv);
    const child = spawn(file, args, { argv0, cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    child.on('error', refuse);
    if (child.pid === undefined) return;
    runs.set(id, new Run(id, order, child));
    send({ type: 'started', id, pid: child.pid });
    looks ??= setInterval(look, LOOK_EVERY_MS);
  } catch (error) {
    refuse(error as Error);
  }
}

// Whoever kills every process named node or spotbatch still leaves this one to clear up.
process.title = 'task-launcher';
// An init system signals all of a service's processes. The worker needs this one until it has drained.
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => {});
process.on('message', (message: ToLauncher) => {
  heardAt = performance.now();
  if (message.type === 'start') start(message.id, message.order);
  else if (message.type === 'inherit') taskEnv = message.env;
  else if (message.type === 'signal') runs.get(message.id)?.signal(message.signal);
});
process.on('disconnect', () => process.exit());
process.on('exit', () => {
  for (const run of runs.values()) run.signal('SIGKILL');
  for (const { order } of runs.values()) rmSync(order.folder, { recursive: true, force: true, maxRetries: 3 });
});
