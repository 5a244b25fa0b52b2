// A ledger and an upload queue that live in a folder, so that a test can watch and steer them while its own event loop is
// blocked. The transfer thread imports this as its link.
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export function connect(folder) {
  const path = (name) => join(folder, name);
  const note = (call) => appendFileSync(path('calls'), `${call}\n`);
  const read = () => JSON.parse(readFileSync(path('ledger'), 'utf8'));
  function write(record) {
    writeFileSync(path('ledger.new'), JSON.stringify(record));
    renameSync(path('ledger.new'), path('ledger'));
    return record;
  }
  const ledger = {
    kept: async () => read(),
    async commit(kept) {
      // On a thread, this ends only the thread.
      if (existsSync(path('end-thread'))) process.exit(7);
      return existsSync(path('revoked')) ? 'revoked' : write({ kept, latestKey: kept[0].key, failures: 0 });
    },
    async discard(refs) {
      const kept = read().kept.filter((ref) => !refs.some(({ key }) => key === ref.key));
      write({ ...read(), kept, failures: 0 });
    },
  };
  const uploads = {
    async ask({ leftMs }) {
      note(leftMs === null ? 'ask' : 'ask with a deadline');
      while (existsSync(path('queue-is-busy'))) await sleep(5);
    },
    async giveBack({ sentBytes }) {
      note(sentBytes === null ? 'failed' : 'sent');
      return null;
    },
    leave: async () => note('leave'),
  };
  return { ledger, uploads };
}
