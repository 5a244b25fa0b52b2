import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, linkProgram, ROOT, step, TOOLS } from './shell.js';

function must(command) {
  if (!step(command)) fail(`${command[0]} failed. Its own message is above.`);
}

function providePnpm() {
  const { packageManager } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const found = spawnSync('pnpm', ['--version'], { cwd: ROOT, encoding: 'utf8' }).stdout?.trim();
  if (packageManager === `pnpm@${found}`) return;
  const prefix = join(TOOLS, 'pnpm');
  must(['npm', 'install', '--prefix', prefix, '--no-audit', '--no-fund', '--ignore-scripts', packageManager]);
  linkProgram('pnpm', join(prefix, 'node_modules', '.bin', 'pnpm'));
}

function installPackages() {
  providePnpm();
  must([
    'pnpm',
    'install',
    '--frozen-lockfile',
    '--prod=false',
    '--config.confirmModulesPurge=false',
    '--loglevel=error',
  ]);
}

/** Makes the source complete without compiling it: the ledger's Lua scripts become a module in its src/. */
export function prepareSources() {
  installPackages();
  must(['node', 'packages/ledger/flatten-lua.js']);
}

export function buildPackages() {
  installPackages();
  must(['turbo', 'run', 'build']);
}
