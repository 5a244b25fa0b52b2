// Decides what each import becomes. The user's sources go into the bundle. Anything else becomes a stub that asks the
// loader for it at that point of the program, so that modules run in the order in which they are written.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { OnResolveArgs, Plugin, PluginBuild } from 'esbuild-wasm';
import { type Bundle, type BundleRequest, fingerprintOf } from './bundle.ts';
import { blankModule, run } from './commonjs.ts';
import { isDeclaredModule } from './configs.ts';
import { exportsAsCommonJs } from './file-scope.ts';
import { kindOf, withOwnModule } from './sources.ts';

const quote = JSON.stringify;

/** `require` refuses a graph with top-level await before it runs any of it. The first import keeps others from running. */
function hasTopLevelAwait(url: string): boolean {
  try {
    run(blankModule(`/${randomUUID()}.mjs`), `import 'data:text/javascript,throw 0'; import ${quote(url)};`, 'module');
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ERR_REQUIRE_ASYNC_MODULE';
  }
  return false;
}

/**
 * A stub's path is the expression that gives its module. It has two parts: a CommonJS one, since esbuild reads the
 * names of those as they are used, and around it one that chooses the default export.
 */
function loadStubs({ onLoad, onResolve }: PluginBuild): void {
  onLoad({ filter: /./, namespace: 'value' }, ({ path }) => ({ contents: `module.exports = ${path};` }));
  for (const namespace of ['import', 'node-import']) {
    onResolve({ filter: /^value$/, namespace }, ({ importer }) => ({ path: importer, namespace: 'value' }));
    onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `export * from 'value'; export default __loader.defaultOf(${path}, ${namespace === 'node-import'});`,
    }));
  }
}

/**
 * `import()` of a source goes through a module with a `then`, which the promise adopts. If another bundle has come to
 * hold some of the same files, they may have run there, so the loader compiles the source anew.
 */
function loadLazyImports({ onLoad }: PluginBuild): void {
  onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
    contents: `export const then = (resolve, reject) =>
      (__result.isOverlapped ? __loader.import(${quote(path)}, ${quote(path)}) : import(${quote(path)})).then(resolve, reject);`,
    resolveDir: '/',
  }));
}

export function linkImports(request: BundleRequest, bundle: Bundle): Plugin {
  /** Gives a stub's expression, or else esbuild's answer for a source that belongs in the bundle. */
  async function link(build: PluginBuild, args: OnResolveArgs, importer: string) {
    const specifier = args.path.startsWith('file:') ? fileURLToPath(args.path) : withOwnModule(args.path);
    const required = `__loader.requireNatively(${quote(specifier)}, ${quote(importer)})`;
    if (isBuiltin(specifier)) return `__loader.requireNatively(${quote(specifier)})`;
    if (specifier.startsWith('data:')) return importedAhead(specifier);

    const { kind, resolveDir } = args;
    const { path } = await build.resolve(specifier, { kind, resolveDir, importer, pluginData: 'resolving' });
    if (!path) {
      // Node reports it if the import is ever reached, as an optional one may never be.
      bundle.cacheable = false;
      return required;
    }
    if (args.namespace === '') bundle.entry = path;
    if (request.loaded.includes(path)) return `__loader.loaded(${quote(path)})`;
    const fileKind = kindOf(path, specifier, importer);
    if (fileKind === 'source') {
      if (kind === 'dynamic-import' && args.namespace === 'file') return { path, namespace: 'lazy' };
      // esbuild heeds tsconfig.json and package.json only for a file that it finds itself, as it does with no answer.
      const defiesPackage = isDeclaredModule(path) && exportsAsCommonJs(readFileSync(path, 'utf8'));
      return specifier !== args.path || defiesPackage ? { path } : undefined;
    }
    if (fileKind !== 'data') bundle.inputs[path] = fingerprintOf(path);
    const url = pathToFileURL(path).href;
    if (fileKind === 'package' && /^\.m?js$/.test(extname(path)) && hasTopLevelAwait(url)) return importedAhead(url);
    return `__loader.load(${quote(path)}, ${quote(fileKind)})`;
  }

  function importedAhead(url: string): string {
    bundle.asyncPackages.push(url);
    return `__loader.loaded(${quote(url)})`;
  }

  return {
    name: 'imports',
    setup(build) {
      loadStubs(build);
      loadLazyImports(build);
      build.onResolve({ filter: /./ }, async (args) => {
        if (args.pluginData === 'resolving' || (args.namespace === 'file' && args.path === args.importer))
          return undefined;
        const importer = args.namespace === 'file' ? args.importer : request.importer;
        const found = await link(build, args, importer);
        if (typeof found !== 'string') return found;
        const byNodeRules = /\.m?js$/.test(importer) && isDeclaredModule(importer);
        return { path: found, namespace: byNodeRules ? 'node-import' : 'import' };
      });
    },
  };
}
