// The entry point of a runner: it loads a task file, and then runs the attempts of one task for one team.
import { writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { openStore } from '@spotbatch/checkpoint';
import { messageOf, SpotbatchError } from '@spotbatch/protocol/errors';
import { type Logger, relayLogger } from '@spotbatch/runtime';
import { AttemptServer } from '../../attempt/attempt-server.ts';
import { describeError } from '../../attempt/failure.ts';
import { NEVER } from '../../clock.ts';
import { usableCache } from '../../scratch.ts';
import { describeTask } from '../../tasks/description.ts';
import { loadTaskFile, type TaskFile } from '../../tasks/load.ts';
import { lineOf, readMessages } from '../lines.ts';
import { DESCRIPTORS } from '../protocol.ts';
import { holdSignals } from './held-signals.ts';
import type { FunctionOrder, FunctionReport, LoadSettings } from './messages.ts';

/** How long a task's own SIGTERM handlers get, if they leave something open and do not exit. */
const HANDLERS_MS = 5000;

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
  if (!task) throw new Error(`${settings.file} no longer has the task "${name}"`);
  await file.setup?.({ task: name, team });
  const store = checkpoints ? openStore(checkpoints) : undefined;
  server = new AttemptServer(
    { task, log, store, scratchDir, facts },
    { report, returnsUnstarted: true, runUntil: () => NEVER, threadLink },
  );
  report({ type: 'serving' });
}

async function retire(withinMs: number): Promise<void> {
  const exitAt = performance.now() + 0.8 * withinMs;
  try {
    if (server) await Promise.all([server.tidied(), loaded?.file.teardown?.()]);
  } catch (error) {
    loaded?.log.error({ error: describeError(error) }, 'teardown failed');
  }
  if (!signals.release()) process.exit(0);
  orders.unref();
  setTimeout(() => process.exit(0), Math.min(HANDLERS_MS, exitAt - performance.now())).unref();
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
