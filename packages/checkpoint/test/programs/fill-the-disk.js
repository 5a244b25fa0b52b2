// Runs under a limit on file size. Saves a state that fits, two that do not, and one that fits again.
import { Checkpointer, MemoryLedger, openStore, stream } from '../../dist/index.js';

const [url, scratchDir] = process.argv.slice(2);
const [store, unit, faults] = [openStore(url), new MemoryLedger(), []];
let onFailure = () => {};
const attempt = new Checkpointer({
  address: { team: 'a', job: 'b', incarnation: 'c', unit: 0 },
  ...unit.claim(),
  store: () => store,
  scratchDir,
  onEvent({ type, error }) {
    if (type !== 'save_failed') return;
    faults.push(error.fault);
    onFailure();
  },
});
const tooLarge = Buffer.alloc(4_000_000);

await attempt.checkpoint('first');
await attempt.save(stream(() => [tooLarge]));
await new Promise((resolve) => {
  onFailure = resolve;
  attempt.save(tooLarge);
});
const whileFull = unit.kept.length;
await attempt.checkpoint('second');
await attempt.close();
console.log(JSON.stringify({ faults: [...new Set(faults)], whileFull, atEnd: unit.kept.length }));
