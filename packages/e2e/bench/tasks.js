import { machineTime, WORK } from './work.js';

const tasks = Object.entries(WORK).map(([name, { run }]) => [name, (unit) => run(unit.item, unit.attempt === 1)]);

export default { ...Object.fromEntries(tasks), clock: async () => machineTime() };
