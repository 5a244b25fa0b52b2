import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path that a file of this name would have beside `path`, and in each folder above. */
function upwardsFrom(path: string, name: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [join(folder, name), ...upwardsFrom(folder, name)];
}

function addWithBases(config: string, found: Set<string>): void {
  if (found.has(config)) return;
  found.add(config);
  if (!existsSync(config)) return;
  const bases = /"extends"\s*:\s*(\[[^\]]*|"[^"]*")/.exec(readFileSync(config, 'utf8'))?.[1] ?? '';
  for (const [quoted] of bases.matchAll(/"[^"]+"/g)) {
    try {
      addWithBases(createRequire(config).resolve(quoted.slice(1, -1)), found);
    } catch {
      // A base may be a development dependency that is not installed. esbuild goes on without it too.
    }
  }
}

/** The files that decide how a source is compiled, whether they exist or not. */
export function configFilesOf(path: string): Set<string> {
  const found = new Set(upwardsFrom(path, 'package.json'));
  for (const name of ['tsconfig.json', 'jsconfig.json']) {
    for (const config of upwardsFrom(path, name)) addWithBases(config, found);
  }
  return found;
}

/** Whether the file's extension, or else its package's `type`, makes it an ES module. */
export function isDeclaredModule(path: string): boolean {
  if (/\.[cm][jt]s$/.test(path)) return /\.m[jt]s$/.test(path);
  const manifest = upwardsFrom(path, 'package.json').find((file) => existsSync(file));
  return manifest !== undefined && JSON.parse(readFileSync(manifest, 'utf8').trim()).type === 'module';
}
