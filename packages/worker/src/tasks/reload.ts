import { unwatchFile, watchFile } from 'node:fs';
import { messageOf } from '@spotbatch/protocol/errors';
import type { Logger } from '@spotbatch/runtime';

/** Polling also sees a file that an editor replaces by renaming another, and one on a mounted folder. */
const POLLING = { interval: 250, persistent: false };
const RETRY_MS = 3000;

/** Calls `load`, which gives the files to watch next, whenever one of `files` changes. Returns a function that ends this. */
export function reloadOnChange(files: string[], load: () => Promise<string[]>, log: Logger): () => void {
  let watched: string[] = [];
  let queue = Promise.resolve();
  let isDue = false;
  let isStopped = false;
  let fault: string | undefined;
  let retry: NodeJS.Timeout | undefined;

  function watch(next: string[]): void {
    for (const file of watched) if (!next.includes(file)) unwatchFile(file, onChange);
    for (const file of next) if (!watched.includes(file)) watchFile(file, POLLING, onChange);
    watched = next;
  }

  async function reload(): Promise<void> {
    isDue = false;
    clearTimeout(retry);
    if (isStopped) return;
    try {
      const loaded = await load();
      if (!isStopped) watch(loaded);
      fault = undefined;
      log.info('reloaded the tasks');
    } catch (error) {
      if (messageOf(error) !== fault) log.error({ reason: messageOf(error) }, 'cannot reload the tasks');
      fault = messageOf(error);
      // The file that needs mending may be a new one, which is not watched yet.
      retry = setTimeout(onChange, RETRY_MS).unref();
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
