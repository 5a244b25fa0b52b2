// The entry point of the transfer thread.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { messageOf } from '@spotbatch/protocol';
import { CheckpointError } from '../errors.ts';
import { weighOnCollector } from '../state/arena.ts';
import { openStore } from '../stores/open.ts';
import type { Store, StoreRecipe } from '../stores/store.ts';
import { type Call, perform, type Reply, type SentNotice } from './operations.ts';

const port = parentPort as MessagePort;
const stores = new Map<string, Store>();
const running = new Map<number, AbortController>();

function storeFor(recipe: StoreRecipe): Store {
  const name = JSON.stringify(recipe);
  const store = stores.get(name) ?? openStore(recipe.url, recipe.options);
  stores.set(name, store);
  return store;
}

port.on('message', async (call: Call) => {
  if (call.name === 'abort') return running.get(call.id)?.abort();
  const controller = new AbortController();
  running.set(call.id, controller);
  const reply: Reply = { id: call.id };
  try {
    const { encoded } = call.job as { encoded?: Uint8Array };
    if (encoded) weighOnCollector(encoded.buffer);
    const onSent = (sentBytes: number) => port.postMessage({ id: call.id, sentBytes } satisfies SentNotice);
    const context = { store: storeFor(call.recipe), signal: controller.signal, onSent };
    reply.result = await perform(call.name, call.job as never, context);
  } catch (error) {
    reply.failure = { fault: error instanceof CheckpointError ? error.fault : 'local', message: messageOf(error) };
  }
  running.delete(call.id);
  port.postMessage(reply);
});
