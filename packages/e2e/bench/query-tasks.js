import { setTimeout as sleep } from 'node:timers/promises';

export default {
  async empty() {},
  async paced({ index, params }) {
    if (index >= params.rushed) await sleep(params.ms);
    if (index % 50 === 7) throw new Error(`Unit ${index} has bad input`);
  },
};
