import { command, defineTask, type Unit } from 'spotbatch/worker';

export default {
  square: defineTask({
    async run(unit: Unit<number>) {
      await unit.checkpoint({ item: unit.item });
      return { square: unit.item ** 2 };
    },
  }),
  echo: command({ program: 'echo', args: ['got', '{}'], capture: true }),
};
