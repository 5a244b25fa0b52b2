// Restores a step, saves the next, and kills itself at the named point of that publish. The ledger is a file.
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Checkpointer, directory, openStore } from '../../dist/index.js';

const { url, address, fence, ledgerPath, scratchDir, killAt, bytes } = JSON.parse(process.argv[2]);
const reach = (point) => point === killAt && process.kill(process.pid, 'SIGKILL');
const kept = () => JSON.parse(readFileSync(ledgerPath, 'utf8'));

const real = openStore(url, { partBytes: 5 * 2 ** 20, copyPartBytes: 5 * 2 ** 20 });
async function dieOnceBegun(prefix) {
  while ((await real.unfinished(prefix)).length === 0);
  reach(killAt);
}
const store = {
  url,
  get: (...args) => real.get(...args),
  list: (...args) => real.list(...args),
  async put(key, ...rest) {
    const isState = key.endsWith('.state');
    if (isState && killAt === 'during the upload') dieOnceBegun('tmp/');
    await real.put(key, ...rest);
    if (isState) reach('after the upload');
    if (key.endsWith('.committed')) reach('after the marker');
  },
  async copy(from, ...rest) {
    await real.copy(from, ...rest);
    if (from.key.endsWith('.blob')) reach("after a file's copy");
  },
  async delete(keys, signal) {
    const isTemporary = keys[0].startsWith('tmp/');
    await real.delete(isTemporary ? keys : keys.slice(0, 2), signal);
    reach(isTemporary ? 'after deleting the temporary keys' : 'during the pruning');
  },
};
const ledger = {
  kept: async () => ({ kept: kept(), latestKey: kept()[0].key, failures: 0 }),
  async commit(refs) {
    reach('before the commit');
    writeFileSync(ledgerPath, JSON.stringify(refs));
    reach('after the commit');
    return { kept: kept() };
  },
};

const attempt = new Checkpointer({ address, fence, ledger, scratchDir, store: () => store });
const { step, work } = await attempt.restore();
writeFileSync(join(work.path, 'step'), String(step + 1));
await attempt.checkpoint({ step: step + 1, work: directory(work.path), weights: randomBytes(bytes) });
await attempt.close(60_000);
