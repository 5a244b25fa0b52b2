// A bundle is one file. These additions to each source give it back what it had as a file of its own.
import { init, parse } from 'es-module-lexer';
import { parsesAsFunctionBody } from './sources.ts';

/** What esbuild puts for each name, unless the source declares that name itself. `Loader.enter` makes `__file`. */
export const FILE_NAMES = {
  'import.meta': '__file.meta',
  __dirname: '__file.meta.dirname',
  __filename: '__file.meta.filename',
  require: '__file.require',
};

const DECLARED_NAME = /^\s*(?:@.* )?(?:(?:export|default|abstract|async) +)*(?:class|function\*?) +([\w$]+)/gm;

export const exportsAsCommonJs = (source: string) =>
  /^\s*(module\.exports\b|exports\.|export\s*=)/m.test(source) && !/^\s*export\s+[^=\s]/m.test(source);

async function importsOf(source: string) {
  await init();
  try {
    return parse(source)[0];
  } catch {
    // The lexer does not know JSX, and esbuild describes a syntax error better.
    return [];
  }
}

/** esbuild cannot follow `import(name)` where the name is computed, so the loader does when the call is made. */
async function withComputedImports(source: string): Promise<string> {
  return (await importsOf(source))
    .filter((found) => found.type === 'dynamic' && (found.specifier === undefined || found.glob))
    .sort((a, b) => b.importStart - a.importStart)
    .reduce((text, { importStart }) => `${text.slice(0, importStart)}__file.${text.slice(importStart)}`, source);
}

/**
 * esbuild renames a class that clashes with another, and error rules match by name. Its own `keepNames` adds a call
 * to every closure, which slows loops and breaks a function whose text is sent to a browser or a thread.
 */
function restoreNames(source: string): string {
  const names = new Set(Array.from(source.matchAll(DECLARED_NAME), ([, name]) => name));
  // A match may lie in a string or a comment, and so be any word.
  return [...names]
    .filter((name) => parsesAsFunctionBody(`'use strict'; async () => { let ${name}; }`))
    .map((name) => `typeof ${name} === 'function' && __file.restoreName(${name}, '${name}');`)
    .join('');
}

/** No line of the source moves, so stacks name the right ones. */
export async function withFileScope(path: string, source: string): Promise<string> {
  const quoted = JSON.stringify(path);
  const body = await withComputedImports(source.replace(/^\uFEFF?#!/, '//'));
  const start = exportsAsCommonJs(source)
    ? `var __file = __loader.enter(${quoted}, () => module.exports);`
    : `import * as __self from ${quoted}; var __file = __loader.enter(${quoted}, () => __loader.marked(__self));`;
  return `${start}${body}\n;${restoreNames(source)}__file.finish();`;
}
