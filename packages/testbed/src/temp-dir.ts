import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { clearOnExit } from './leftovers.ts';

/** A new empty folder, removed when this process has gone. */
export function tempDir(name = 'test'): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), `spotbatch-${name}-`)));
  clearOnExit({ path: dir });
  return dir;
}
