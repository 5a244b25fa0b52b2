// The `spotbatch` package is packages/cli with all that it needs beside it, as pnpm-lock.yaml resolved it. Nothing is
// bundled into one file, so threads and helper processes are found by their paths as they are in a checkout. Nothing
// is left for the installer to resolve either: a later release of the AWS SDK, say, might not run on Node 20.
import { cpSync, existsSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, sep } from 'node:path';
import { ROOT } from '../shell.js';
import { readManifest, writeManifest } from './manifest.js';

/** Parts of a dependency, by their path within it, that nothing loads. */
const LEFT_OUT = [
  /^(node_modules|tests?|benchmarks?|examples?|\.github)$/,
  /\.map$/,
  // The AWS SDK's builds for bundlers and compilers. Node loads its dist-cjs.
  /^dist-(es|types)$/,
  // A packer obeys an ignore file wherever it finds one.
  /\.(npm|git)ignore$/,
];

function findInstalled(name, dependent) {
  const folders = createRequire(join(dependent, 'package.json')).resolve.paths('any');
  const found = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  if (!found) throw new Error(`${dependent} needs ${name}, which is not installed. Run npm run build.`);
  return realpathSync(found);
}

/** Optional dependencies are left out: they are built for one platform, and the package is for all. */
function dependenciesOf(source) {
  const { dependencies, optionalDependencies = {}, peerDependencies, peerDependenciesMeta } = readManifest(source);
  const peers = Object.keys(peerDependencies ?? {}).filter((name) => !peerDependenciesMeta?.[name]?.optional);
  return [...Object.keys(dependencies ?? {}), ...peers].filter((name) => !(name in optionalDependencies));
}

function copyPackage(source, target) {
  if (source.includes(`${sep}.pnpm${sep}`)) {
    const filter = (path) => !LEFT_OUT.some((pattern) => pattern.test(relative(source, path)));
    return cpSync(source, target, { recursive: true, filter });
  }
  for (const part of ['bin', 'dist'].filter((name) => existsSync(join(source, name)))) {
    cpSync(join(source, part), join(target, part), { recursive: true, filter: (path) => !path.endsWith('.map') });
  }
  const { name, version, type, exports } = readManifest(source);
  writeManifest(target, { name, version, type, exports });
}

/** Fills `folder`/dist, which is where the `bin` and `exports` of the root's package.json point. */
export function assembleCommand(folder) {
  const top = { source: realpathSync(join(ROOT, 'packages/cli')), target: join(folder, 'dist'), holds: new Map() };
  rmSync(top.target, { recursive: true, force: true });
  // Each entry is a package and those that it lies in, which is where Node will look for its dependencies.
  const queue = [[top]];
  for (const chain of queue) {
    const [{ source, target }] = chain;
    copyPackage(source, target);
    for (const name of dependenciesOf(source)) {
      const wanted = findInstalled(name, source);
      const visible = chain.find(({ holds }) => holds.has(name))?.holds.get(name);
      if (visible === wanted) continue;
      const parents = visible ? chain : [top];
      parents[0].holds.set(name, wanted);
      const place = join(parents[0].target, 'node_modules', name);
      queue.push([{ source: wanted, target: place, holds: new Map() }, ...parents]);
    }
  }
}

export function stageCommand(folder) {
  assembleCommand(folder);
  const { name, version, description, type, engines, bin, exports, files } = readManifest(ROOT);
  writeManifest(folder, { name, version, description, type, engines, bin, exports, files });
}
