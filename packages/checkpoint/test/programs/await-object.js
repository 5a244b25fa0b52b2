// Ends once the store at the given URL holds an object under a final key.
import { setTimeout as sleep } from 'node:timers/promises';
import { openStore } from '../../dist/index.js';

const store = openStore(process.argv[2]);
while ((await store.list('jobs/')).length === 0) await sleep(50);
