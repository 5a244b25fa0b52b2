// The entry point of the launcher: a small process that starts a worker's programs, suspends process trees whose leases
// are running out, and kills them all if the worker dies. A fork costs time in proportion to the parent's memory, so this
// imports next to nothing.
import { type ChildProcess, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { LaunchedProgram } from './launched-program.ts';
import type { FromLauncher, LaunchOrder, ToLauncher, TreeTerms } from './launcher-messages.ts';
import { MARK_VARIABLE, scanProcesses } from './process-tree.ts';
import { ProgramOutput } from './program-output.ts';
import { WatchedTree } from './watched-tree.ts';

const LOOK_EVERY_MS = 100;
/** Regular scans learn of descendants while they still have their parents. */
const LOOKS_PER_SCAN = 5;
/** Most leftovers, such as a filter on the program's output, finish within moments of it. */
const EARLY_CHECKS_MS = [5, 20, 50];

const watched = new Map<number, WatchedTree>();
let taskEnv = {};
let looks = 0;
let timer: NodeJS.Timeout | undefined;
let isCheckDue = false;

/** A failure to send means that the worker has gone, which `disconnect` deals with. */
const send = (message: FromLauncher, onSent = () => {}) => process.send?.(message, onSent);

function watch(id: number, tree: WatchedTree): void {
  watched.set(id, tree);
  timer ??= setInterval(look, LOOK_EVERY_MS);
}

/** After a scan. Returns whether a tree is left whose leader has ended. */
function reportEnded(): boolean {
  let hasLeftovers = false;
  for (const [id, one] of watched) {
    if (!one.hasEnded) {
      hasLeftovers ||= one.isEnding;
      continue;
    }
    watched.delete(id);
    one.tree.forget();
    send({ type: 'ended', id, exit: one instanceof LaunchedProgram ? one.finish() : undefined });
  }
  return hasLeftovers;
}

function check(): boolean {
  scanProcesses();
  return reportEnded();
}

/** One scan serves all the trees whose leaders ended in this turn of the event loop. */
function checkSoon(): void {
  if (isCheckDue) return;
  isCheckDue = true;
  setImmediate(() => {
    isCheckDue = false;
    if (check()) for (const ms of EARLY_CHECKS_MS) setTimeout(check, ms);
  });
}

function look(): void {
  const isScanDue = ++looks % LOOKS_PER_SCAN === 0 || [...watched.values()].some(({ isEnding }) => isEnding);
  if (isScanDue) check();
  for (const one of watched.values()) one.look(LOOK_EVERY_MS, isScanDue);
  if (watched.size > 0) return;
  clearInterval(timer);
  timer = undefined;
}

function environmentOf(order: LaunchOrder, mark: string): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { [MARK_VARIABLE]: mark };
  for (const name in order.env) env[name] = order.env[name] ?? undefined;
  // `spawn` reads the prototype too. A copy would dirty pages, each of which costs a fault after every fork.
  return Object.setPrototypeOf(env, taskEnv);
}

function start(id: number, terms: TreeTerms, order: LaunchOrder): void {
  const refuse = ({ code, message }: NodeJS.ErrnoException) => send({ type: 'unstartable', id, code, message });
  const output = new ProgramOutput(order, (text, onSent) => send({ type: 'output', id, text }, onSent));
  let child: ChildProcess | undefined;
  try {
    const { file, args, argv0, cwd } = order;
    const options = { argv0, cwd, env: environmentOf(order, terms.mark), detached: true, stdio: output.stdio };
    child = spawn(file, args, options).on('error', refuse);
  } catch (error) {
    refuse(error as Error);
  }
  output.read(child);
  if (child?.pid === undefined) return void output.close();
  watch(id, new LaunchedProgram(terms, child, output, order.folder));
  child.on('exit', checkSoon);
  send({ type: 'started', id, pid: child.pid });
}

function obey(message: ToLauncher): void {
  switch (message.type) {
    case 'inherit':
      taskEnv = message.env;
      break;
    case 'start':
      start(message.id, message.terms, message.order);
      break;
    case 'guard':
      watch(message.id, new WatchedTree(message.terms, message.pid));
      break;
    case 'allow':
      watched.get(message.id)?.allow(message.runUntil);
      break;
    case 'signal':
      watched.get(message.id)?.noteSignal();
      watched.get(message.id)?.signal(message.signal, message.to);
      break;
    case 'clear':
      watched.get(message.id)?.clear();
      checkSoon();
      break;
  }
}

/** Nobody signals the launcher alone, so it is the witness that its programs were signalled. It stays for the drain. */
function reportShutdown(): void {
  scanProcesses();
  for (const one of watched.values()) one.noteSignal();
  const withDescendants = [...watched].filter(([, { tree }]) => tree.hasKnownDescendants).map(([id]) => id);
  send({ type: 'shutdown', withDescendants });
}

// Whoever kills every process named node or spotbatch still leaves this one to clear up.
process.title = 'task-launcher';
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, reportShutdown);
process.on('message', obey);
process.on('disconnect', () => process.exit());
process.on('exit', () => {
  for (const one of watched.values()) one.signal('SIGKILL', 'tree');
  for (const one of watched.values()) {
    if (one instanceof LaunchedProgram) rmSync(one.folder, { recursive: true, force: true, maxRetries: 3 });
  }
});
