export type { TaskSource } from './tasks/load.ts';
export { type RunningWorker, startWorker, type WorkerOptions } from './worker.ts';
