// The checkout's npm scripts. They begin with nothing but Node and npm, so this folder imports no package.
import { provide } from './programs.js';
import { fail, run } from './shell.js';
import { buildPackages, prepareSources } from './workspace.js';

/** A command stops without a program that it `needs`. Without one that it `wants`, the parts that use it skip. */
const COMMANDS = {
  build: { setUp: buildPackages },
  // knip follows imports of built files back to their source.
  lint: { setUp: buildPackages, runs: ['biome', 'check', '--error-on-warnings'], alsoRuns: ['knip'] },
  // The build is the strict compiler over each package's src/. This adds the source that is never compiled.
  typecheck: { setUp: buildPackages, runs: ['pnpm', '--recursive', '--if-present', 'run', 'typecheck'] },
  pack: { setUp: buildPackages, runs: ['node', 'scripts/pack/main.js'] },
  start: { setUp: buildPackages, needs: ['redis-server'], runs: ['node', 'examples/compress/demo.js'] },
  test: { setUp: buildPackages, needs: ['redis-server'], wants: ['weed', 'python3'], runs: ['vitest', 'run'] },
  'test:quick': {
    setUp: prepareSources,
    needs: ['redis-server'],
    runs: ['vitest', 'run', '--config', 'vitest.quick.config.js'],
  },
  chaos: { setUp: buildPackages, needs: ['redis-server', 'weed'], runs: ['node', 'packages/e2e/chaos/main.js'] },
  bench: {
    setUp: buildPackages,
    needs: ['redis-server'],
    wants: ['weed', 'parallel'],
    runs: ['node', 'packages/e2e/bench/main.js'],
  },
};

const [name, ...args] = process.argv.slice(2);
const command = name === 'provide' ? { needs: args } : COMMANDS[name];
if (!command) fail(`Usage: node scripts/main.js ${Object.keys(COMMANDS).join('|')}|provide [ARGUMENTS]`);

const { setUp, needs = [], wants = [], runs, alsoRuns } = command;
if (!needs.every(provide)) process.exit(1);
wants.forEach(provide);
setUp?.();
if (runs) process.exitCode = run([...runs, ...args]);
if (alsoRuns) process.exitCode ||= run(alsoRuns);
