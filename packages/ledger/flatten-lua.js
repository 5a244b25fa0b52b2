// Writes the scripts as a module for the build. Each include is inlined where it first appears, comments are dropped, and
// each `--@schema` line becomes a reference to src/jobs/job-fields-lua.ts.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const folder = new URL('lua/', import.meta.url);

function flatten(file, seen) {
  if (seen.has(file)) return '';
  seen.add(file);
  return readFileSync(new URL(file, folder), 'utf8')
    .replace(/^ *--@include (\S+)$/gm, (_, name) => flatten(`include/${name}.lua`, seen))
    .replace(/^ *--@schema (\w+)$/gm, '@schema($1)')
    .replace(/^\s*(--.*)?\n/gm, '');
}

const scripts = readdirSync(folder)
  .filter((file) => file.endsWith('.lua'))
  .map((file) => [file.slice(0, -'.lua'.length), flatten(file, new Set())]);

const source = JSON.stringify(Object.fromEntries(scripts), null, 2).replace(
  /@schema\((\w+)\)/g,
  '" + SCHEMA_LUA.$1 + "',
);

writeFileSync(
  new URL('src/redis/scripts.generated.ts', import.meta.url),
  `import { SCHEMA_LUA } from '../jobs/job-fields-lua.ts';\n\nexport const SCRIPTS = ${source};\n`,
);
