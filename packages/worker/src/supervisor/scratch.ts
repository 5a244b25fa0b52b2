import { lstat, mkdtemp, readdir, rm, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PREFIX = 'spotbatch-worker-';
const TOUCH_EVERY_MS = 60_000;
const ABANDONED_MS = 10 * TOUCH_EVERY_MS;

const remove = (path: string) => rm(path, { recursive: true, force: true }).catch(() => {});

/** A worker that is killed leaves its folder behind, restored checkpoints and all. A live one keeps touching its own. */
async function removeAbandoned(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    const path = join(tmpdir(), name);
    const found = name.startsWith(PREFIX) && (await lstat(path).catch(() => undefined));
    if (found && found.uid === process.getuid?.() && Date.now() - found.mtimeMs > ABANDONED_MS) await remove(path);
  }
}

/** A private folder for this worker's local copies of state. It has no path where the temporary folder is read-only. */
export async function openScratch(): Promise<{ path: string | undefined; close(): Promise<void> }> {
  const path = await mkdtemp(join(tmpdir(), PREFIX)).catch(() => undefined);
  if (!path) return { path, close: async () => {} };
  const keep = () =>
    utimes(path, new Date(), new Date())
      .then(removeAbandoned)
      .catch(() => {});
  const timer = setInterval(keep, TOUCH_EVERY_MS).unref();
  void keep();
  return {
    path,
    close() {
      clearInterval(timer);
      return remove(path);
    },
  };
}
