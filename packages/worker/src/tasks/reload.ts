import { unwatchFile, watchFile } from 'node:fs';
import { messageOf } from '@spotbatch/protocol/errors';
import type { Logger } from '@spotbatch/runtime';

/** Polling also sees a file that an editor replaces by renaming another, and one on a mounted folder. */
const POLLING = { interval: 250, persistent: false };

/** Calls `load`, which gives the files to watch next, whenever one of `files` changes. Returns a function that ends this. */
export function reloadOnChange(files: string[], load: () => Promise<string[]>, log: Logger): () => void {
  let watched: string[] = [];
  let queue = Promise.resolve();
  let isDue = false;
  let isStopped = false;

  function watch(next: string[]): void {
    for (const file of watched) if (!next.includes(file)) unwatchFile(file, onChange);
    for (const file of next) if (!watched.includes(file)) watchFile(file, POLLING, onChange);
    watched = next;
  }

  async function reload(): Promise<void> {
    isDue = false;
    if (isStopped) return;
    try {
      const loaded = await load();
      if (!isStopped) watch(loaded);
      log.info('reloaded the tasks');
    } catch (error) {
      log.error({ reason: messageOf(error) }, 'cannot reload the tasks');
    }
  }

  function onChange(): void {
    if (!isDue) queue = queue.then(reload);
    isDue = true;
  }

  watch(files);
  return () => {
    isStopped = true;
    watch([]);
  };
}
