import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join, relative } from 'node:path';

export const ROOT = dirname(import.meta.dirname);
export const TOOLS = join(ROOT, '.tools');
const TOOLS_BIN = join(TOOLS, 'bin');

Object.assign(process.env, {
  PATH: [TOOLS_BIN, join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: '1',
  TURBO_NO_UPDATE_NOTIFIER: '1',
  npm_config_update_notifier: 'false',
});

export const say = (text) => console.error(`» ${text}`);

export function fail(text) {
  say(text);
  process.exit(1);
}

/** The first of these programs that is on PATH. */
export function findProgram(names) {
  const folders = process.env.PATH.split(delimiter);
  return names.find((name) => folders.some((folder) => existsSync(join(folder, name))));
}

/** Puts a program that was installed under .tools/ on the PATH of these scripts and of the tests. */
export function linkProgram(name, path) {
  mkdirSync(TOOLS_BIN, { recursive: true });
  rmSync(join(TOOLS_BIN, name), { force: true });
  symlinkSync(relative(TOOLS_BIN, path), join(TOOLS_BIN, name));
}

/** Runs a command in the checkout, and returns its exit code. */
export function run([command, ...args], stdio = 'inherit') {
  const { status, signal, error } = spawnSync(command, args, { cwd: ROOT, stdio });
  if (error) say(`Could not run ${command}: ${error.message}`);
  if (signal) process.kill(process.pid, signal);
  return status ?? 1;
}

/** Says and runs a step of the set-up. It prints to standard error, which leaves standard output to the real work. */
export function step(command) {
  say(command.join(' '));
  return run(command, ['inherit', process.stderr, 'inherit']) === 0;
}
