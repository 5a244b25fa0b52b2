import { rm } from 'node:fs/promises';

/** Never rejects: a folder that cannot be removed is no reason to fail a save or an attempt. */
export async function removeFolder(path: string | undefined): Promise<void> {
  if (path) await rm(path, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
}
