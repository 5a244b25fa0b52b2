export { type RunningWorker, startWorker, type WorkerOptions } from './supervisor/worker.ts';
export type { TaskSource } from './tasks/load.ts';
