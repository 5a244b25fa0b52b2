// The compiler's process: reads a BundleRequest on standard input, and prints a CompilerReply.
// It uses the WebAssembly build of esbuild, because one spotbatch package serves every platform.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, build, type Message, type Plugin, stop } from 'esbuild-wasm';
import { type Bundle, type BundleRequest, type CompilerReply, fingerprintOf, hashOf } from './bundle.ts';
import { configFilesOf } from './configs.ts';
import { FILE_NAMES, withFileScope } from './file-scope.ts';
import { linkImports } from './imports.ts';

function readSources(bundle: Bundle): Plugin {
  return {
    name: 'sources',
    setup({ onLoad }) {
      onLoad({ filter: /./, namespace: 'file' }, async ({ path }) => {
        const content = readFileSync(path);
        bundle.sources.push(path);
        bundle.inputs[path] = hashOf(content);
        for (const config of configFilesOf(path)) bundle.inputs[config] ??= fingerprintOf(config);
        return { contents: await withFileScope(path, content.toString()), loader: 'default' };
      });
    },
  };
}

async function compile(request: BundleRequest): Promise<Bundle> {
  const bundle: Bundle = { code: '', sources: [], asyncPackages: [], inputs: {}, cacheable: true };
  const { outputFiles } = await build({
    stdin: {
      contents: `import * as entry from ${JSON.stringify(request.specifier)}; __result.exports = entry;`,
      resolveDir: dirname(request.importer),
    },
    plugins: [linkImports(request, bundle), readSources(bundle)],
    define: FILE_NAMES,
    bundle: true,
    // Only this format allows top-level await. No import or export is left in the output, so a function can hold it.
    format: 'esm',
    banner: { js: 'module.exports = async (__loader, __result) => { "use strict"; try {' },
    footer: { js: '} catch (error) { __loader.fail(__result, error); } };' },
    platform: 'node',
    target: `node${process.versions.node}`,
    // Packages are found as Node finds them, and not by the fields that they have for bundlers.
    mainFields: ['main'],
    conditions: ['node-addons', 'module-sync'],
    resolveExtensions: ['.js', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.jsx', '.json', '.node'],
    treeShaking: false,
    ignoreAnnotations: true,
    // Paths in the source map and in errors are relative to the root, and so the same wherever the worker started.
    absWorkingDir: '/',
    outfile: '/bundle.js',
    sourceRoot: pathToFileURL('/').href,
    sourcemap: 'inline',
    sourcesContent: false,
    write: false,
    logLevel: 'silent',
  });
  return { ...bundle, code: outputFiles.map(({ text }) => text).join('') };
}

const describe = ({ location, text }: Message) =>
  location?.namespace === '' && location.file !== '<stdin>' ? `/${location.file}:${location.line}: ${text}` : text;

process.env.NODE_OPTIONS = `--import=${new URL('no-optimising.js', import.meta.url)}`;
const reply: CompilerReply = await compile((await json(process.stdin)) as BundleRequest).then(
  (bundle) => ({ bundle }),
  (failure: BuildFailure) => ({ error: failure.errors?.map(describe).join('\n') ?? failure.message }),
);
await stop();
process.stdout.write(JSON.stringify(reply));
