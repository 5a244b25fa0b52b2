// Packs a checkout that is built. Usage: node scripts/pack/main.js [FOLDER]
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ROOT } from '../shell.js';
import { stageCommand } from './command.js';
import { stageSdk } from './sdk.js';

const PACKAGES = [
  { stage: stageCommand, readme: 'README.md' },
  { stage: stageSdk, readme: 'docs/sdk.md' },
];

const destination = resolve(process.argv[2] ?? join(ROOT, 'release'));
mkdirSync(destination, { recursive: true });
for (const { stage, readme } of PACKAGES) {
  const cwd = mkdtempSync(join(tmpdir(), 'spotbatch-pack-'));
  try {
    stage(cwd);
    for (const [from, to] of Object.entries({ [readme]: 'README.md', LICENSE: 'LICENSE' })) {
      if (existsSync(join(ROOT, from))) copyFileSync(join(ROOT, from), join(cwd, to));
    }
    const args = ['pack', '--loglevel=error', '--pack-destination', destination];
    console.log(join(destination, execFileSync('npm', args, { cwd, encoding: 'utf8' }).trim()));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
