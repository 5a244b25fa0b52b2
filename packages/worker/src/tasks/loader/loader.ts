import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin, type Module } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isModuleNamespaceObject } from 'node:util/types';
import { type Bundle, type BundleFolders, bundleFor, hashOf } from './bundle.ts';
import { blankModule, run } from './commonjs.ts';
import { type FileKind, isInstalled, kindOf, withOwnModule } from './sources.ts';

type Exports = Record<string, unknown>;

/** A bundle reports here and not through its promise, so that `require` learns the result without waiting. */
interface BundleResult {
  exports?: Exports;
  error?: unknown;
  /** A later bundle holds one of this bundle's sources too. */
  isOverlapped?: boolean;
}
type BundleFunction = (loader: Loader, result: BundleResult) => Promise<void>;

function exportsOf(result: BundleResult, specifier: string): Exports {
  if ('error' in result) throw result.error;
  if (result.exports) return result.exports;
  throw new Error(`Cannot require ${specifier}, which uses top-level await. Load it with import instead.`);
}

/** Runs a user's files, each once. Compiled code calls its methods by name: see imports.ts and file-scope.ts. */
export class Loader {
  readonly files = new Set<string>();
  readonly #modules = new Map<string, () => unknown>();
  readonly #imports = new Map<string, Promise<Exports>>();
  readonly #requires = new Map<string, unknown>();
  readonly #namespaces = new WeakSet<object>();
  readonly #latestBundleWith = new Map<string, BundleResult>();
  readonly #unfinished = new Set<string>();
  readonly #bundles: Module[] = [];
  readonly #folders: BundleFolders;

  constructor(folders: BundleFolders) {
    this.#folders = folders;
  }

  import(specifier: string, importer: string): Promise<Exports> {
    if (isBuiltin(specifier)) return import(specifier);
    const key = `${dirname(importer)}\0${specifier}`;
    const imported = this.#imports.get(key) ?? this.#importBundle(specifier, importer);
    this.#imports.set(key, imported);
    imported.catch(() => this.#imports.delete(key));
    return imported;
  }

  async #importBundle(specifier: string, importer: string): Promise<Exports> {
    const bundle = this.#bundle(specifier, importer);
    for (const url of bundle.asyncPackages) {
      const namespace = await import(url);
      this.#modules.set(url, () => namespace);
    }
    const result: BundleResult = {};
    await this.#start(bundle, result);
    return exportsOf(result, specifier);
  }

  #require(name: string, importer: string): unknown {
    const specifier = withOwnModule(name);
    if (isBuiltin(specifier)) return this.requireNatively(specifier);
    let path: string | undefined;
    try {
      path = createRequire(importer).resolve(specifier);
    } catch {
      // esbuild may still find it, by TypeScript's extensions or by `paths`.
    }
    if (path !== undefined) {
      if (this.#modules.has(path)) return this.loaded(path);
      const kind = kindOf(path, specifier, importer);
      if (kind !== 'source') return this.load(path, kind);
    }
    const key = `${dirname(importer)}\0${specifier}`;
    if (!this.#requires.has(key)) {
      const result: BundleResult = {};
      const bundle = this.#bundle(specifier, importer);
      void this.#start(bundle, result);
      const namespace = exportsOf(result, specifier);
      this.#requires.set(key, (bundle.entry && this.loaded(bundle.entry)) ?? namespace);
    }
    return this.#requires.get(key);
  }

  #bundle(specifier: string, importer: string): Bundle {
    const bundle = bundleFor({ specifier, importer, loaded: [...this.#modules.keys()].sort() }, this.#folders);
    for (const path of bundle.sources) if (!isInstalled(path)) this.files.add(path);
    return bundle;
  }

  #start({ code, sources }: Bundle, result: BundleResult): Promise<void> {
    for (const path of sources) {
      const earlier = this.#latestBundleWith.get(path);
      if (earlier) earlier.isOverlapped = true;
      this.#latestBundleWith.set(path, result);
    }
    const module = blankModule(`/spotbatch-tasks-${hashOf(code).slice(0, 12)}.js`);
    // Node keeps a source map only for as long as its module.
    this.#bundles.push(module);
    return (run(module, code) as BundleFunction)(this, result);
  }

  /** A source that threw is forgotten, so that the next import runs it again and does not get half of it. */
  fail(result: BundleResult, error: unknown): void {
    result.error = error;
    for (const path of this.#unfinished) if (this.#latestBundleWith.get(path) === result) this.#modules.delete(path);
  }

  loaded(path: string): unknown {
    return this.#modules.get(path)?.();
  }

  requireNatively(specifier: string, importer = import.meta.url): unknown {
    return createRequire(importer)(specifier);
  }

  load(path: string, kind: Exclude<FileKind, 'source'>): unknown {
    if (kind !== 'package') this.files.add(path);
    if (kind !== 'commonjs') return this.requireNatively(path);
    if (this.#modules.has(path)) return this.loaded(path);
    const module = blankModule(path);
    module.require = (specifier: string) => this.#require(specifier, path);
    this.#modules.set(path, () => module.exports);
    try {
      return run(module, readFileSync(path, 'utf8'));
    } catch (error) {
      this.#modules.delete(path);
      throw error;
    }
  }

  /** What `import name from` gives. To Node it is all of a CommonJS module; TypeScript heeds the `__esModule` mark. */
  defaultOf(value: Exports | null | undefined, byNodeRules: boolean): unknown {
    const isModule = isModuleNamespaceObject(value) || this.#namespaces.has(value as object);
    return isModule || (!byNodeRules && value?.__esModule && 'default' in value) ? value?.default : value;
  }

  /** Marks a bundled source's exports as those of an ES module. */
  marked(namespace: Exports): Exports {
    this.#namespaces.add(namespace);
    return Object.defineProperty(namespace, '__esModule', { value: true });
  }

  /** Called as a bundled source begins to run. Gives its `__file`. */
  enter(path: string, exports: () => unknown) {
    this.#modules.set(path, exports);
    this.#unfinished.add(path);
    const url = pathToFileURL(path).href;
    const native = createRequire(path);
    const resolve = (specifier: string) =>
      /^(\.|\/|\w+:)/.test(specifier) ? new URL(specifier, url).href : pathToFileURL(native.resolve(specifier)).href;
    return {
      meta: { url, filename: path, dirname: dirname(path), env: process.env, resolve },
      require: Object.assign((specifier: string) => this.#require(specifier, path), native),
      import: async (name: string | URL) =>
        this.import(String(name).startsWith('file:') ? fileURLToPath(name) : String(name), path),
      finish: () => this.#unfinished.delete(path),
      restoreName(declared: { name: unknown }, name: string) {
        const renamed =
          typeof declared.name === 'string' && declared.name.replace(/^_|\d+$/g, '') === name.replace(/^_|\d+$/g, '');
        if (renamed) Object.defineProperty(declared, 'name', { value: name });
      },
    };
  }
}
