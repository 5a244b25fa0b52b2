// The entry point of a runner: it loads a task file, and then runs the attempts of one task for one team.
import { writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { openStore } from '@spotbatch/checkpoint';
import { messageOf, SpotbatchError } from '@spotbatch/protocol/errors';
import { type Logger, relayLogger } from '@spotbatch/runtime';
import { AttemptServer } from '../../attempt/attempt-server.ts';
import { describeError } from '../../attempt/failure.ts';
import { NEVER } from '../../clock.ts';
import { usableCache, usableScratch } from '../../scratch.ts';
import { describeTask } from '../../tasks/description.ts';
import { loadTaskFile, type TaskFile } from '../../tasks/load.ts';
import { lineOf, readMessages } from '../lines.ts';
import { DESCRIPTORS } from '../protocol.ts';
import { holdSignals } from './held-signals.ts';
import type { FunctionOrder, FunctionReport, LoadSettings } from './messages.ts';

/** Libraries listen for `beforeExit` too, which never comes while a task keeps a connection open. */
const BEFORE_EXIT_MS = 1000;

const unwritten: FunctionReport[] = [];

/** Written before this returns, so that a task which blocks next cannot hold it back. One that `mayWait` goes with the next. */
function report(message: FunctionReport, mayWait = false): void {
  unwritten.push(message);
  if (!mayWait) writeReports();
}

function writeReports(): void {
  const text = lineOf(unwritten.splice(0));
  try {
    let written = writeSync(DESCRIPTORS.reports, text);
    const size = Buffer.byteLength(text);
    // A signal can cut a long write short.
    while (written < size) written += writeSync(DESCRIPTORS.reports, Buffer.from(text), written);
  } catch {
    die();
  }
}

/** The dispatcher has gone, so nothing that is done here can count. */
const die = () => process.kill(-process.pid, 'SIGKILL');

const orders = new Socket({ fd: DESCRIPTORS.orders, readable: true, writable: false });
const signals = holdSignals(() => report({ type: 'signalled' }));
const threadLink = {
  module: new URL('./thread-link.js', import.meta.url).href,
  onClosed: () => report({ type: 'threadEnded' }),
};
let loaded: { file: TaskFile; settings: LoadSettings; log: Logger } | undefined;
let server: AttemptServer | undefined;

async function load(settings: LoadSettings): Promise<void> {
  try {
    const log = relayLogger(settings.log, (line) => report({ type: 'log', line }));
    const file = await loadTaskFile(settings.file, {
      echo: settings.echo,
      cacheDir: usableCache(),
      pinDir: usableScratch(settings.scratchDir) && join(settings.scratchDir as string, settings.version),
    });
    loaded = { file, settings, log };
    report({ type: 'loaded', tasks: file.tasks.map(describeTask), files: file.files });
  } catch (error) {
    report({
      type: 'unloadable',
      code: error instanceof SpotbatchError ? error.code : 'internal',
      message: messageOf(error),
    });
  }
}

async function serve({ task: name, team, facts }: FunctionOrder & { type: 'serve' }): Promise<void> {
  const { file, settings, log } = loaded as NonNullable<typeof loaded>;
  const { checkpoints, scratchDir } = settings;
  const task = file.tasks.find((one) => one.name === name);
  if (!task) {
    report({
      type: 'unloadable',
      code: 'invalid_input',
      message: `${settings.file} no longer has the task "${name}". Restart the worker.`,
    });
    return;
  }
  await file.setup?.({ task: name, team });
  const store = checkpoints ? openStore(checkpoints) : undefined;
  server = new AttemptServer(
    { task, log, store, scratchDir, facts },
    { report, returnsUnstarted: true, runUntil: () => NEVER, threadLink },
  );
  report({ type: 'serving' });
}

async function retire(withinMs: number): Promise<void> {
  const exitAt = performance.now() + 0.9 * withinMs;
  try {
    if (server) await Promise.all([server.tidied(), loaded?.file.teardown?.()]);
  } catch (error) {
    loaded?.log.error({ error: describeError(error) }, 'teardown failed');
  }
  const hasHandlers = signals.release();
  orders.unref();
  // As any Node process does, it ends once nothing is left open. Only a task's own handler is waited for beyond that.
  const waitMs = hasHandlers ? NEVER : process.listenerCount('beforeExit') > 0 ? BEFORE_EXIT_MS : 0;
  setTimeout(exitOnceFlushed, Math.min(waitMs, exitAt - performance.now())).unref();
}

function exitOnceFlushed(): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit(0)));
}

function crash(error: unknown): void {
  report({ type: 'crashing', error: describeError(error) });
}

function obey(order: FunctionOrder): void {
  if (order.type === 'load') void load(order);
  else if (order.type === 'retire') void retire(order.withinMs);
  else if (order.type !== 'serve') server?.obey(order);
  else {
    // It exits by itself, since the task may have a handler for rejections that would leave it waiting.
    serve(order).catch((error) => {
      crash(error);
      process.exit(1);
    });
  }
}

process.title = 'spotbatch-runner';
// A task that handles such errors itself goes on, as it would in any other process.
process.on('uncaughtExceptionMonitor', (error) => {
  if (process.listenerCount('uncaughtException') === 0) crash(error);
});
process.on('exit', () => unwritten.length > 0 && writeReports());
readMessages(orders, obey);
orders.on('error', die).on('end', die);
