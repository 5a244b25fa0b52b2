// The entry point of the transfer thread.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { toPlainError } from '../errors.ts';
import type { PublisherCommand } from '../publish/messages.ts';
import { Publisher, type WorkerServices } from '../publish/publisher.ts';
import { countSharedMemory } from '../state/arena.ts';
import { openStore } from '../stores/open.ts';
import type { Store, StoreConfig } from '../stores/store.ts';
import { type Perform, perform } from './operations.ts';
import type { PerformOrder, PublisherOrder, Reply, SentNotice, ThreadOrder } from './thread-messages.ts';

const parent = parentPort as MessagePort;
const stores = new Map<string, Store>();
const running = new Map<number, AbortController>();

function storeFor(config: StoreConfig): Store {
  const name = JSON.stringify(config);
  const store = stores.get(name) ?? openStore(config.url, config.options);
  stores.set(name, store);
  return store;
}

const performHere: Perform = (name, job, context) => {
  if ('encoded' in job) countSharedMemory(job.encoded.buffer);
  return perform(name, job, context);
};

async function performForParent({ id, name, job, store }: PerformOrder): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  const reply: Reply = { id };
  try {
    const onSent = (sentBytes: number) => parent.postMessage({ id, sentBytes } satisfies SentNotice);
    reply.result = await performHere(name, job as never, { store: storeFor(store), signal: controller.signal, onSent });
  } catch (error) {
    reply.error = toPlainError(error);
  }
  running.delete(id);
  parent.postMessage(reply);
}

/** The port keeps the commands that arrive while the link's module loads. */
async function openPublisher({ settings, store, link, port }: PublisherOrder): Promise<void> {
  const { connect }: { connect(argument: unknown): WorkerServices } = await import(link.module);
  const publisher = new Publisher(settings, {
    ...connect(link.argument),
    store: storeFor(store),
    perform: performHere,
    report: (report) => port.postMessage(report),
  });
  port.on('message', (command: PublisherCommand) => publisher.obey(command));
}

parent.on('message', (order: ThreadOrder) => {
  if (order.type === 'perform') void performForParent(order);
  else if (order.type === 'abort') running.get(order.id)?.abort();
  else void openPublisher(order);
});
