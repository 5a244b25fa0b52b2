import { lstatSync, mkdirSync } from 'node:fs';
import { lstat, mkdtemp, readdir, rm, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PREFIX = 'spotbatch-worker-';
const TOUCH_EVERY_MS = 60_000;
const ABANDONED_MS = 10 * TOUCH_EVERY_MS;

const remove = (path: string) => rm(path, { recursive: true, force: true }).catch(() => {});

const isOurs = ({ uid }: { uid: number }): boolean => uid === process.getuid?.();

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * A worker that is killed leaves its folder behind, restored checkpoints and all. A live worker keeps touching its own, and
 * a frozen one still has the process that the folder is named after.
 */
async function removeAbandoned(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    const path = join(tmpdir(), name);
    const found = name.startsWith(PREFIX) && (await lstat(path).catch(() => undefined));
    if (!found || !isOurs(found) || Date.now() - found.mtimeMs < ABANDONED_MS) continue;
    if (!isAlive(Number(/(\d+)-\w+$/.exec(name)?.[1]))) await remove(path);
  }
}

/** Makes a worker's folder again if a cleaner of temporary files has removed it. Undefined if that cannot be done safely. */
export function usableScratch(path: string | undefined): string | undefined {
  if (!path) return undefined;
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    const found = lstatSync(path);
    return found.isDirectory() && isOurs(found) && (found.mode & 0o077) === 0 ? path : undefined;
  } catch {
    return undefined;
  }
}

/** Compiled task files, which all of this user's workers share, so that only the first has to compile. */
export const usableCache = (): string | undefined =>
  usableScratch(join(tmpdir(), `spotbatch-cache-${process.getuid?.()}`));

/** A private folder for this worker's local copies of state. It has no path where the temporary folder is read-only. */
export async function openScratch(): Promise<{ path: string | undefined; close(): Promise<void> }> {
  const path = await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`)).catch(() => undefined);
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
