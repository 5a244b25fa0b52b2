import { createHash } from 'node:crypto';
import type { Unit } from 'spotbatch/worker';
import { accuracyOf, beginTraining, learn, type Training } from './network.ts';

export default {
  async train(unit: Unit<{ rate: number }, { steps: number }>) {
    const training = (await unit.restore<Training>()) ?? beginTraining(unit.index);

    while (training.step < unit.params.steps) {
      learn(training, unit.item.rate);
      unit.progress(training.step / unit.params.steps);
      await unit.boundary(() => training);
    }

    // A unit that succeeds keeps its last checkpoint, which makes this one the trained model.
    await unit.checkpoint(training, { final: true });
    const sha256 = createHash('sha256').update(training.weights).digest('hex');
    return { accuracy: accuracyOf(training.weights), sha256 };
  },
};
