import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startProcess, tempDir } from '@spotbatch/testbed';

const CLI = join(import.meta.dirname, '../bin/spotbatch.js');

const OWN_SETTINGS = Object.keys(process.env).filter((name) => name.startsWith('SPOTBATCH_'));

/** A user's terminal, in a new folder that holds these files. */
export function openShell(files: Record<string, string | Uint8Array> = {}) {
  const cwd = tempDir('shell');
  const base = { ...Object.fromEntries(OWN_SETTINGS.map((name) => [name, undefined])), TMPDIR: cwd };
  const write = (name: string, content: string | Uint8Array = '') => {
    writeFileSync(join(cwd, name), content);
    return join(cwd, name);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** Arguments that hold no spaces can be one string. `via` is a program that starts the command. */
  const start = (args: string | string[], { env = {}, input = undefined, via = [] } = {}) => {
    const [program, ...rest] = [...via, process.execPath, CLI, ...(Array.isArray(args) ? args : args.split(' '))];
    return startProcess(program, rest, { cwd, env: { ...base, ...env }, input });
  };
  const run = async (args: string | string[], options?) => {
    const started = start(args, options);
    const { code } = await started.exited;
    return { code, stdout: started.stdout, stderr: started.stderr };
  };
  return { cwd, write, start, run };
}
