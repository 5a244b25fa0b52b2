import { addAbortListener } from 'node:events';
import { Worker } from 'node:worker_threads';
import { messageOf } from '@spotbatch/protocol';
import { CheckpointError } from '../errors.ts';
import {
  type Call,
  type Context,
  type JobOf,
  type Operation,
  perform,
  type Reply,
  type ResultOf,
  type SentNotice,
} from './operations.ts';

/**
 * An upload needs thousands of turns of an event loop, and a task whose steps take seconds gives its own a few a
 * minute. So transfers have a thread, which all attempts share. It starts with the first, and never holds a process open
 * while it is idle.
 */
class TransferThread {
  static #current: TransferThread | undefined;
  readonly #waiting = new Map<number, { resolve(reply: Reply): void; onSent: Context['onSent'] }>();
  // The flags that started this process, such as a loader for task files, are not meant for it.
  readonly #worker = new Worker(new URL('./thread.js', import.meta.url), {
    execArgv: [],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  #lastId = 0;

  static get shared(): TransferThread {
    TransferThread.#current ??= new TransferThread();
    return TransferThread.#current;
  }

  private constructor() {
    this.#worker.on('message', (message: Reply | SentNotice) => {
      if ('sentBytes' in message) this.#waiting.get(message.id)?.onSent?.(message.sentBytes);
      else this.#answer(message);
    });
    this.#worker.on('error', (error) => this.#ended(messageOf(error)));
    this.#worker.on('exit', (code) => this.#ended(`exit code ${code}`));
  }

  async call(call: Omit<Extract<Call, { job: unknown }>, 'id'>, { signal, onSent }: Context): Promise<Reply> {
    const id = ++this.#lastId;
    this.#worker.postMessage({ ...call, id } satisfies Call);
    this.#worker.ref();
    const link = addAbortListener(signal, () => this.#worker.postMessage({ id, name: 'abort' } satisfies Call));
    const reply = await new Promise<Reply>((resolve) => this.#waiting.set(id, { resolve, onSent }));
    link[Symbol.dispose]();
    return reply;
  }

  #answer(reply: Reply): void {
    this.#waiting.get(reply.id)?.resolve(reply);
    this.#waiting.delete(reply.id);
    if (this.#waiting.size === 0) this.#worker.unref();
  }

  #ended(why: string): void {
    if (TransferThread.#current === this) TransferThread.#current = undefined;
    const failure = { fault: 'local', message: `The thread that moves checkpoints ended: ${why}.` } as const;
    for (const id of this.#waiting.keys()) this.#answer({ id, failure });
  }
}

/** Runs one operation, which may use the shared memory in its job until this has settled, even after an abort. */
export async function transfer<Name extends Operation>(
  name: Name,
  job: JobOf<Name>,
  context: Context,
): Promise<ResultOf<Name>> {
  const { store, signal } = context;
  signal.throwIfAborted();
  if (!store.recipe) return perform(name, job, context);

  const reply = await TransferThread.shared.call({ name, job, recipe: store.recipe }, context);
  if (!reply.failure) return reply.result as ResultOf<Name>;
  signal.throwIfAborted();
  throw new CheckpointError(reply.failure.fault, reply.failure.message);
}
