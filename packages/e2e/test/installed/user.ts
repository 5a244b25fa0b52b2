// What a user's project does with the packages, in a folder that has nothing of the checkout within reach.
import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { findProgram, startProcess, tempDir } from '@spotbatch/testbed';
import { expect } from 'vitest';

export const ROOT = join(import.meta.dirname, '../../../..');

const inherited = Object.keys(process.env).filter((name) => /^(SPOTBATCH_|npm_(?!config_)|NODE_PATH$)/.test(name));
const ENV = {
  ...Object.fromEntries(inherited.map((name) => [name, undefined])),
  PATH: [process.env.PATH, dirname(findProgram('redis-server', 'valkey-server'))].join(delimiter),
  npm_config_local_prefix: undefined,
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
};

export class Project {
  readonly dir = tempDir('project');

  constructor() {
    this.write('package.json', '{ "private": true, "type": "module" }');
  }

  write(name, text) {
    writeFileSync(join(this.dir, name), text);
  }

  start([program, ...args], env = {}) {
    return startProcess(program, args, { cwd: this.dir, env: { ...ENV, ...env } });
  }

  /** Resolves to the standard output of a command that must succeed. */
  async run(command, env = {}) {
    const started = this.start(command, env);
    expect(await started.exited, `${command.join(' ')}\n${started.output}`).toMatchObject({ code: 0 });
    return started.stdout;
  }

  /** Strictly, and with the packages' own declarations checked too. */
  checkTypes(files, options = {}) {
    const compilerOptions = { strict: true, module: 'nodenext', declaration: true, noEmit: true, ...options };
    this.write('tsconfig.json', JSON.stringify({ compilerOptions, files }));
    return this.run([join(ROOT, 'node_modules/.bin/tsc')]);
  }
}
