import { setTimeout as sleep } from 'node:timers/promises';
import { MessageChannel, type MessagePort, receiveMessageOnPort, type Worker } from 'node:worker_threads';
import type { Ending, Ledger } from '@spotbatch/ledger';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { type Logger, writeLine } from '@spotbatch/runtime';
import { describeError } from '../attempt/failure.ts';
import { interrupted, timedOut } from '../attempt/stop.ts';
import { Board, type Suspect } from '../board.ts';
import type { FromThread, ThreadSettings, ToThread } from '../messages.ts';
import type { OutcomeCounts } from '../outcomes.ts';
import { takeBlankThread } from './blank-thread.ts';
import { KeptLease } from './kept-lease.ts';
import { LOOK_EVERY_MS, Watchdog } from './watchdog.ts';

/** A thread inside a native call cannot be ended until that returns. */
const TERMINATE_MS = 200;

/** The supervisor's hold on one task thread: it renews the thread's leases, and gives them back if the thread cannot. */
export class TaskThread {
  /** Resolves with the exclusive name of each task, or rejects with why the tasks cannot be loaded. */
  readonly ready: Promise<Record<string, string>>;
  /** Resolves when the thread has been ended and its leases are given back. */
  readonly gone: Promise<void>;
  outcomes = new Map<string, OutcomeCounts>();
  isRetiring = false;
  /** Whether an attempt left during a drain without its last save. */
  hasLostWork = false;
  readonly #ledger: Ledger;
  readonly #log: Logger;
  readonly #board = new Board();
  readonly #watchdog = new Watchdog(this.#board);
  readonly #leases = new Map<number, KeptLease>();
  readonly #thread: Worker;
  readonly #port: MessagePort;
  readonly #onRetiring: () => void;
  #started!: { resolve(names: Record<string, string>): void; reject(error: Error): void };
  #markGone!: () => void;
  #looks: NodeJS.Timeout | undefined;
  #isEnding = false;

  /** `onRetiring` is called once, when the thread stops taking work for any cause of its own. */
  constructor(settings: Omit<ThreadSettings, 'board'>, ledger: Ledger, log: Logger, onRetiring: () => void) {
    this.#ledger = ledger;
    this.#log = log;
    this.#onRetiring = onRetiring;
    this.ready = new Promise((resolve, reject) => {
      this.#started = { resolve, reject };
    });
    this.gone = new Promise((resolve) => {
      this.#markGone = resolve;
    });
    const { port1, port2 } = new MessageChannel();
    this.#port = port1.on('message', (message) => this.#receive(message));
    this.#thread = takeBlankThread()
      .on('error', (error) => this.#crashed(error))
      .on('exit', (code) => this.#crashed(new Error(`A task ended its thread, with exit code ${code}`)));
    this.#thread.postMessage({ settings: { ...settings, board: this.#board.memory }, port: port2 }, [port2]);
  }

  get occupied(): number {
    return this.#isEnding ? 0 : this.#board.occupied;
  }

  send(message: ToThread): void {
    this.#port.postMessage(message);
  }

  /** Ends the thread now. The attempts that it still has end as `others`, except for a culprit, which has timed out. */
  async end(others: Ending, culprit?: Suspect): Promise<void> {
    if (this.#isEnding) return;
    this.#isEnding = true;
    clearInterval(this.#looks);
    await this.#terminate();
    for (let left = receiveMessageOnPort(this.#port); left; left = receiveMessageOnPort(this.#port))
      this.#receive(left.message);
    this.#port.close();
    this.#started.reject(new SpotbatchError('internal', 'The task thread ended before it had loaded the tasks.'));
    this.#retire();
    this.#forgetClosed();
    await Promise.allSettled(
      [...this.#leases.values()].map(async (kept) => {
        const { lease } = kept;
        const endings = new Map<number, Ending>();
        if (culprit?.lease === lease.number) {
          endings.set(culprit.index, timedOut(lease.attemptTimeoutMs ?? 0, ' without yielding to the event loop'));
        }
        kept.stop();
        await this.#ledger.attempts.release(lease, others, endings);
      }),
    );
    await this.#ledger.attempts.flush();
    this.#markGone();
  }

  async #terminate(): Promise<void> {
    // Node's exit would wait for the thread for ever.
    const killProcess = () => process.kill(process.pid, 'SIGKILL');
    process.once('exit', killProcess);
    await Promise.race([this.#thread.terminate().then(() => process.off('exit', killProcess)), sleep(TERMINATE_MS)]);
  }

  #receive(message: FromThread): void {
    switch (message.type) {
      case 'ready':
        this.outcomes = message.outcomes;
        this.#started.resolve(message.names);
        break;
      case 'unfit':
        this.#started.reject(new SpotbatchError(message.code, message.message));
        void this.end(interrupted(message.message));
        break;
      case 'log':
        writeLine(this.#log, message.line);
        break;
      case 'opened': {
        const lease = message.lease.number;
        this.#leases.set(
          lease,
          new KeptLease(this.#ledger, message.lease, (news) => this.send({ type: 'news', lease, news })),
        );
        if (!this.#isEnding) this.#looks ??= setInterval(() => this.#look(), LOOK_EVERY_MS);
        break;
      }
      case 'retiring':
        this.#retire();
        break;
      case 'lostWork':
        this.hasLostWork = true;
        break;
      case 'done':
        void this.end(interrupted('The task thread was replaced'));
        break;
    }
  }

  #retire(): void {
    if (this.isRetiring) return;
    this.isRetiring = true;
    this.#onRetiring();
  }

  #forgetClosed(): void {
    for (const [number, kept] of this.#leases) {
      if (!kept.isClosed) continue;
      kept.stop();
      this.#leases.delete(number);
    }
  }

  #look(): void {
    this.#forgetClosed();
    if (this.#leases.size === 0) {
      clearInterval(this.#looks);
      this.#looks = undefined;
      return;
    }
    const sentence = this.#watchdog.look(this.#leases.values(), this.isRetiring);
    if (!sentence) return;
    this.#log.warn({ reason: sentence.why }, 'replacing a task thread that is stuck');
    void this.end(interrupted(sentence.why), sentence.culprit);
  }

  /** An error that nothing caught cannot be traced to an attempt, so all are lost, as if the process had died. */
  #crashed(thrown: Error): void {
    if (this.#isEnding) return;
    const error = describeError(thrown);
    this.#log.error({ error }, 'the task thread crashed');
    this.#started.reject(new SpotbatchError('invalid_input', `Cannot load the tasks: ${error.message}`));
    void this.end({ outcome: 'lost', error });
  }
}
