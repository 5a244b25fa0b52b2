import { WORK } from './work.js';

export default {
  empty: WORK.empty.run,
  echo: async (unit) => unit.item,
  async curious(unit) {
    unit.signal.throwIfAborted();
    unit.progress(0.5, unit.idempotencyKey);
    unit.log.debug({ params: unit.params }, 'halfway');
  },
  async resumable(unit) {
    const state = (await unit.restore()) ?? { step: 0 };
    await unit.boundary(() => state);
  },
  saving: (unit) => unit.checkpoint({ step: unit.index }),
};
