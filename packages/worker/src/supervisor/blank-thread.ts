// This imports nothing of the worker's, so that a command can start a thread before it loads the rest.
import { Worker } from 'node:worker_threads';

/** Some libraries that tasks import read fields of `workerData` in any thread but the main one. */
const boot = (): Worker => new Worker(new URL('../executor/thread.js', import.meta.url), { workerData: {} });

let early: Worker | undefined;

/** Lets the first task thread load its code on another core, while the caller loads its own. */
export function bootThreadEarly(): void {
  // One that fails is passed over, and its successor reports why.
  early = boot().on('error', () => {});
  early.once('exit', () => (early = undefined)).unref();
}

/** A task thread that waits for its settings. */
export function takeBlankThread(): Worker {
  const thread = early ?? boot();
  early = undefined;
  thread.ref();
  return thread;
}
