import { realpathSync } from 'node:fs';
import type { BundleFolders } from './loader/bundle.ts';
import { Loader } from './loader/loader.ts';

export interface ImportedFile {
  /** As `import()` gives them. The `module.exports` of a CommonJS file is `default`. */
  exports: Record<string, unknown>;
  /** The user's own source files, with those behind an `import()` of a literal name. No packages. */
  files: string[];
}

/** Loads a task file as its tsconfig.json describes. */
export async function importTaskFile(file: string, folders: BundleFolders = {}): Promise<ImportedFile> {
  process.setSourceMapsEnabled(true);
  const path = realpathSync(file);
  const loader = new Loader(folders);
  const exports = await loader.import(path, path);
  return { exports, files: [...loader.files] };
}
