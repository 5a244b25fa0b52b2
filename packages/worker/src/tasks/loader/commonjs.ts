import { Module } from 'node:module';
import { dirname } from 'node:path';

type Compilable = Module & { _compile(code: string, filename: string, format?: string): void };

/** A module that is not in Node's cache, and has not run yet. */
export function blankModule(path: string): Module {
  const module = new Module(path);
  module.filename = path;
  module.paths = (Module as unknown as { _nodeModulePaths(folder: string): string[] })._nodeModulePaths(dirname(path));
  return module;
}

/** Runs code that is on no disk. Unlike `node:vm`, Node's own compile step reads the code's source map. */
export function run(module: Module, code: string, format: 'commonjs' | 'module' = 'commonjs'): unknown {
  (module as Compilable)._compile(code, module.filename, format);
  return module.exports;
}
