export { type RunningWorker, startWorker, type WorkerOptions } from './supervisor/worker.ts';
