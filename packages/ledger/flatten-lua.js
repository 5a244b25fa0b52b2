// Inlines each script's includes where they first appear, drops the comments, and writes the result as a module for the build.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const folder = new URL('lua/', import.meta.url);

function flatten(file, seen) {
  if (seen.has(file)) return '';
  seen.add(file);
  return readFileSync(new URL(file, folder), 'utf8')
    .replace(/^ *--@include (\S+)$/gm, (_, name) => flatten(`include/${name}.lua`, seen))
    .replace(/^\s*(--.*)?\n/gm, '');
}

const scripts = readdirSync(folder)
  .filter((file) => file.endsWith('.lua'))
  .map((file) => [file.slice(0, -'.lua'.length), flatten(file, new Set())]);

writeFileSync(
  new URL('src/redis/scripts.generated.ts', import.meta.url),
  `export const SCRIPTS = ${JSON.stringify(Object.fromEntries(scripts), null, 2)};\n`,
);
