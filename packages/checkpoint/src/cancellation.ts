import { addAbortListener, setMaxListeners } from 'node:events';
import pMap from 'p-map';

/** A controller that also aborts with `parent`, until it is released. `AbortSignal.any` has no way to remove its listener. */
export function childOf(parent?: AbortSignal): { controller: AbortController; release(): void } {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  if (parent?.aborted) controller.abort(parent.reason);
  const link = parent && addAbortListener(parent, () => controller.abort(parent.reason));
  return { controller, release: () => link?.[Symbol.dispose]() };
}

/** Stops waiting for `work` when `signal` aborts. */
export function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const link = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(() => link[Symbol.dispose]());
  });
}

/** The first failure aborts the others, and is thrown once they have all finished with their buffers and files. */
export async function inParallel<Item, Result>(
  items: Iterable<Item>,
  concurrency: number,
  signal: AbortSignal | undefined,
  work: (item: Item, signal: AbortSignal, index: number) => Promise<Result>,
): Promise<Result[]> {
  const { controller, release } = childOf(signal);
  const run = async (item: Item, index: number) =>
    controller.signal.aborted
      ? undefined
      : work(item, controller.signal, index).catch((error) => controller.abort(error));
  const results = await pMap(items, run, { concurrency }).finally(release);
  controller.signal.throwIfAborted();
  return results as Result[];
}
