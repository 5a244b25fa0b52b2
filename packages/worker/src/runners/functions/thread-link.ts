// Imported by a runner's transfer thread alone. It is that thread's own way to the dispatcher, over which a save is
// committed while the task blocks the runner's main thread.
import { Socket } from 'node:net';
import type { WorkerServices } from '@spotbatch/checkpoint';
import { PendingCalls } from '../../attempt/pending-calls.ts';
import { saveCallsOver } from '../../attempt/save-calls.ts';
import { lineOf, readMessages } from '../lines.ts';
import { type Answer, DESCRIPTORS } from '../protocol.ts';

// The socket fails only when the dispatcher has gone, and then the whole runner is killed.
const socket = new Socket({ fd: DESCRIPTORS.threadCalls }).on('error', () => {});
const pending = new PendingCalls((call) => socket.write(lineOf(call)));
readMessages<Answer>(socket, (answer) => pending.receive(answer));

export function connect(attemptId: number): WorkerServices {
  const calls = saveCallsOver((method, args) => pending.call(attemptId, method, args));
  return { ledger: calls, uploads: calls };
}
