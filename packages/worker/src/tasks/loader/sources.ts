// Which files are the user's to compile, and which are left to Node.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';

/** The worker's own copy, so that a task file works in any folder, with spotbatch installed there or not. */
export const withOwnModule = (specifier: string) =>
  specifier === 'spotbatch/worker' ? fileURLToPath(new URL('../../task.js', import.meta.url)) : specifier;

const OWN_FOLDER = fileURLToPath(new URL('../..', import.meta.url));

export const isInstalled = (path: string) => path.includes(`${sep}node_modules${sep}`);

/** A workspace's package lies outside node_modules and is linked from there, unlike the target of a `paths` alias. */
function isLinkedPackage(specifier: string, importer: string, path: string): boolean {
  if (specifier.startsWith('.') || isAbsolute(specifier)) return false;
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1);
  return (createRequire(importer).resolve.paths(specifier) ?? [])
    .map((folder) => join(folder, ...name))
    .some((link) => existsSync(link) && path.startsWith(realpathSync(link) + sep));
}

export function parsesAsFunctionBody(code: string): boolean {
  try {
    compileFunction(code, ['exports', 'require', 'module']);
    return true;
  } catch {
    return false;
  }
}

/** `source` is compiled. `commonjs` is not, since a bundle is in strict mode. Node loads `data` and `package`. */
export type FileKind = 'source' | 'commonjs' | 'data' | 'package';

export function kindOf(path: string, specifier: string, importer: string): FileKind {
  if (/\.([cm]?ts|[jt]sx)$/.test(path)) return 'source';
  if (isInstalled(path) || path.startsWith(OWN_FOLDER) || isLinkedPackage(specifier, importer, path)) return 'package';
  if (!/\.[cm]?js$/.test(path)) return 'data';
  return !path.endsWith('.mjs') && parsesAsFunctionBody(readFileSync(path, 'utf8')) ? 'commonjs' : 'source';
}
