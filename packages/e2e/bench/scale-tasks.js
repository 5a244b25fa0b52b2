import { setTimeout as sleep } from 'node:timers/promises';

export default {
  empty: async () => {},
  sleep: ({ params }) => sleep(params.ms),
};
