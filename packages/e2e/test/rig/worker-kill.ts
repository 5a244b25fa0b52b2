import { beforeAll, describe } from 'vitest';
import { type Rig, useRig } from './rig.ts';

interface WorkerCase {
  rig: Rig;
  dies: boolean;
  /** Takes an action. Where the worker dies, it is killed at that moment and then replaced. */
  atThatMoment<Answer>(action: () => Promise<Answer>): Promise<Answer>;
}

/** Defines the same tests twice, on one worker: it lives through the first run of each, and dies in the second. */
export function withAndWithoutWorkerKill(define: (workerCase: WorkerCase) => void): void {
  const rig = useRig();
  let worker: { kill(): Promise<unknown> };
  const startWorker = async () => {
    worker = await rig.worker(10, { stay: true });
  };
  beforeAll(startWorker);

  describe('with a worker that lives', () => define({ rig, dies: false, atThatMoment: (action) => action() }));
  describe('with a worker that dies at that moment', () =>
    define({
      rig,
      dies: true,
      atThatMoment: async (action) => (await Promise.all([worker.kill().then(startWorker), action()]))[1],
    }));
}
