// The `@spotbatch/sdk` package is one file for each module system, with declarations for each.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';
import { ROOT } from '../shell.js';
import { readManifest, writeManifest } from './manifest.js';

const SDK = join(ROOT, 'packages/sdk');
const PROTOCOL = join(ROOT, 'packages/protocol');
const FORMATS = { esm: 'module', cjs: 'commonjs' };

/** The protocol is no package of its own once packed, so its declarations go into a folder of that name. */
function copyDeclarations(source, target) {
  const { exports } = readManifest(PROTOCOL);
  const built = join(source, 'dist');
  for (const file of readdirSync(built, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
    const text = readFileSync(join(built, file), 'utf8').replace(
      /(?<=['"])@spotbatch\/protocol([^'"]*)/g,
      (_, path) => `./${posix.relative(dirname(file), exports[`.${path}`].replace('dist', 'protocol'))}`,
    );
    mkdirSync(dirname(join(target, file)), { recursive: true });
    writeFileSync(join(target, file), text);
  }
}

function licencesOf(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const licences = [...folders].map((path) => {
    const folder = join(ROOT, path);
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${readManifest(folder).name}\n\n${readFileSync(join(folder, file), 'utf8')}`;
  });
  return licences.join('\n\n');
}

export function stageSdk(folder) {
  const { buildSync } = createRequire(join(SDK, 'package.json'))('esbuild');
  for (const [format, type] of Object.entries(FORMATS)) {
    const outdir = join(folder, format);
    const { metafile } = buildSync({
      absWorkingDir: ROOT,
      entryPoints: [join(SDK, 'dist/index.js')],
      bundle: true,
      // This adds only a list of the exports, for `import` from CommonJS. The SDK uses no module of Node's.
      platform: 'node',
      target: 'es2022',
      format,
      outdir,
      metafile: true,
    });
    writeFileSync(join(folder, 'THIRD-PARTY.txt'), licencesOf(Object.keys(metafile.inputs)));
    writeManifest(outdir, { type, sideEffects: false });
    copyDeclarations(SDK, outdir);
    copyDeclarations(PROTOCOL, join(outdir, 'protocol'));
  }
  const { name, version, description } = readManifest(SDK);
  writeManifest(folder, {
    name,
    version,
    description,
    engines: { node: '>=20' },
    main: './cjs/index.js',
    exports: {
      // Where Node can require an ES module, both ways load one copy, so that `instanceof SpotbatchError` holds.
      '.': { 'module-sync': './esm/index.js', import: './esm/index.js', require: './cjs/index.js' },
      './package.json': './package.json',
    },
    // zod is needed for the declarations alone, which are inferred from the protocol's schemas.
    dependencies: { zod: readManifest(PROTOCOL).dependencies.zod },
  });
}
