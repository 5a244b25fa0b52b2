import { addAbortListener } from 'node:events';
import { MessageChannel, Worker } from 'node:worker_threads';
import { messageOf } from '@spotbatch/protocol';
import { CheckpointError, fromPlainError, toPlainError } from '../errors.ts';
import type { PublisherCommand, PublisherReport, PublisherSettings } from '../publish/messages.ts';
import type { StoreConfig } from '../stores/store.ts';
import { type Context, type JobOf, type Operation, perform, type ResultOf } from './operations.ts';
import type { PerformOrder, Reply, SentNotice, ThreadOrder } from './thread-messages.ts';

/** How the transfer thread reaches the ledger and the upload queue without the task's thread. */
export interface ThreadLink {
  /** The URL of a module that the thread imports. It exports `connect(argument)`, which gives `WorkerServices`. */
  module: string;
  /** Tells `connect` which attempt is calling. */
  argument: unknown;
  /** The thread has ended, and closed whatever the module had opened. No later thread of this process imports it. */
  onClosed(): void;
}

export interface PublisherHandle {
  send(command: PublisherCommand): void;
  /** Call this once the publisher has closed or was lost. */
  dispose(): void;
}

export interface PublisherListener {
  onReport(report: PublisherReport): void;
  /** The publisher's thread has ended, so nothing more will be reported. */
  onLost(error: Error): void;
}

let current: TransferThread | undefined;
/** A link's descriptor is closed with its thread, and the number may since have been given to another file. */
let isLinkClosed = false;

/**
 * A save needs thousands of turns of an event loop, and a task with long steps lets its own loop turn rarely or never. So
 * transfers and publishers have a thread, which all attempts share. The thread starts on first use, and again after it has
 * ended. It keeps its process alive only while an operation runs or a publisher is open.
 */
class TransferThread {
  readonly #waiting = new Map<number, { resolve(reply: Reply): void; onSent: Context['onSent'] }>();
  readonly #publishers = new Set<PublisherListener>();
  // The flags that started this process, such as a loader for task files, are not meant for the thread.
  readonly #worker = new Worker(new URL('./thread.js', import.meta.url), {
    execArgv: [],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  #onLinkClosed: (() => void) | undefined;
  #lastId = 0;

  constructor() {
    this.#worker.on('message', (message: Reply | SentNotice) => {
      if ('sentBytes' in message) this.#waiting.get(message.id)?.onSent?.(message.sentBytes);
      else this.#answer(message);
    });
    this.#worker.on('error', (error) => this.#ended(messageOf(error)));
    this.#worker.on('exit', (code) => this.#ended(`exit code ${code}`));
    this.#worker.unref();
  }

  async perform(order: Pick<PerformOrder, 'name' | 'job' | 'store'>, { signal, onSent }: Context): Promise<Reply> {
    const id = ++this.#lastId;
    this.#worker.postMessage({ type: 'perform', id, ...order } satisfies ThreadOrder);
    this.#worker.ref();
    const abort = addAbortListener(signal, () => this.#worker.postMessage({ type: 'abort', id } satisfies ThreadOrder));
    const reply = await new Promise<Reply>((resolve) => this.#waiting.set(id, { resolve, onSent }));
    abort[Symbol.dispose]();
    return reply;
  }

  openPublisher(
    settings: PublisherSettings,
    store: StoreConfig,
    { onClosed, ...link }: ThreadLink,
    listener: PublisherListener,
  ): PublisherHandle {
    const { port1: ownPort, port2: port } = new MessageChannel();
    this.#worker.postMessage({ type: 'openPublisher', settings, store, link, port } satisfies ThreadOrder, [port]);
    this.#onLinkClosed = onClosed;
    this.#publishers.add(listener);
    ownPort.on('message', listener.onReport);
    return {
      send: (command) => ownPort.postMessage(command),
      dispose: () => {
        this.#publishers.delete(listener);
        ownPort.close();
      },
    };
  }

  #answer(reply: Reply): void {
    this.#waiting.get(reply.id)?.resolve(reply);
    this.#waiting.delete(reply.id);
    if (this.#waiting.size === 0) this.#worker.unref();
  }

  #ended(why: string): void {
    if (current !== this) return;
    current = undefined;
    isLinkClosed ||= this.#onLinkClosed !== undefined;
    this.#onLinkClosed?.();
    const error = new CheckpointError('local', `The thread that moves checkpoints ended: ${why}.`);
    for (const id of this.#waiting.keys()) this.#answer({ id, error: toPlainError(error) });
    for (const publisher of this.#publishers) publisher.onLost(error);
  }
}

function sharedThread(): TransferThread {
  current ??= new TransferThread();
  return current;
}

/**
 * Runs one operation on the transfer thread, if that thread can open the store. The operation may use the shared memory
 * in its job until this has settled, even after an abort.
 */
export async function transfer<Name extends Operation>(
  name: Name,
  job: JobOf<Name>,
  context: Context,
): Promise<ResultOf<Name>> {
  const { store, signal } = context;
  if (!store.config) return perform(name, job, context);

  signal.throwIfAborted();
  const reply = await sharedThread().perform({ name, job, store: store.config }, context);
  if (!reply.error) return reply.result as ResultOf<Name>;
  signal.throwIfAborted();
  throw fromPlainError(reply.error);
}

/** Undefined if the link was closed with an earlier thread. */
export function openPublisherOnThread(...args: Parameters<TransferThread['openPublisher']>) {
  return isLinkClosed ? undefined : sharedThread().openPublisher(...args);
}
