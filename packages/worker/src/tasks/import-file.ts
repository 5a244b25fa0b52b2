import { realpathSync } from 'node:fs';
import { Loader } from './loader/loader.ts';

export interface ImportedFile {
  /** As `import()` gives them. The `module.exports` of a CommonJS file is `default`. */
  exports: Record<string, unknown>;
  /** The user's own source files, with those behind an `import()` of a literal name. No packages. */
  files: string[];
}

/**
 * Loads a task file as its tsconfig.json describes. Processes that share `cacheDir` compile it once, until a source
 * changes. Code is run from that folder, so no other user may be able to write to it. Without it, nothing is written.
 */
export async function importTaskFile(file: string, { cacheDir }: { cacheDir?: string } = {}): Promise<ImportedFile> {
  process.setSourceMapsEnabled(true);
  const path = realpathSync(file);
  const loader = new Loader(cacheDir);
  const exports = await loader.import(path, path);
  return { exports, files: [...loader.files] };
}
