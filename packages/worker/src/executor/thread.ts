// The entry point of a task thread.
import { once } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { Ledger } from '@spotbatch/ledger';
import { messageOf, SpotbatchError } from '@spotbatch/protocol/errors';
import { relayLogger } from '@spotbatch/runtime';
import type { FromThread, ThreadSettings } from '../messages.ts';
import { loadTasks } from '../tasks/load.ts';
import { Executor } from './executor.ts';

type Opening = { settings: ThreadSettings; port: MessagePort };

// All else goes by a channel of our own, as libraries that tasks use may talk on `parentPort`.
const [{ settings, port }] = (await once(parentPort as MessagePort, 'message')) as [Opening];
const post = (message: FromThread) => port.postMessage(message);
const log = relayLogger(settings.log, (line) => post({ type: 'log', line }));

try {
  const ledger = Ledger.attach({ url: settings.redisUrl, log, patient: true });
  const tasks = await loadTasks(settings.tasks);
  const executor = new Executor(settings, tasks, ledger, log, post);
  port.on('message', (message) => executor.receive(message));
  const names = Object.fromEntries(tasks.map(({ name, exclusive }) => [name, exclusive ?? '']));
  post({ type: 'ready', names, outcomes: executor.outcomes });
} catch (error) {
  post({ type: 'unfit', code: error instanceof SpotbatchError ? error.code : 'internal', message: messageOf(error) });
}
