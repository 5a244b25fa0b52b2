// This imports little, so that a command can start the first runner before it loads the rest of the worker.
import { type ChildProcess, spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { newMark } from '../processes/launchers.ts';
import { MARK_VARIABLE } from '../processes/process-tree.ts';

export interface SpawnedRunner {
  child: ChildProcess;
  mark: string;
}

const ENTRY = fileURLToPath(new URL('./runner-process.js', import.meta.url));
let early: SpawnedRunner | undefined;

/** With `echo`, standard output is kept for the command's own result, and the task's goes to standard error. */
function spawnNew(echo: boolean): SpawnedRunner {
  const mark = newMark();
  // Node's flags apply to the task's code, as in --max-old-space-size or --import. A debugger's port can be taken only once.
  const flags = process.execArgv.map((flag) => flag.replace(/^--inspect(-brk|-wait)?(=.*)?$/, '--inspect=0'));
  const child = spawn(process.execPath, [...flags, ENTRY], {
    env: { ...process.env, [MARK_VARIABLE]: mark },
    // In a session of its own, so that Ctrl-C reaches the worker alone, and the runner's descendants can be found.
    detached: true,
    stdio: ['ignore', echo ? 2 : 1, 2, 'pipe', 'pipe', 'pipe'],
  });
  // Whoever takes the runner hears of a failure through 'close'.
  child.on('error', () => {});
  return { child, mark };
}

/** Lets the first runner load its code on another core, while the caller loads its own. It ends when the caller does. */
export function spawnRunnerEarly(echo: boolean): void {
  early = spawnNew(echo);
  early.child.once('exit', () => (early = undefined));
}

/** A runner's process that waits for its first order. */
export function spawnRunner(echo: boolean): SpawnedRunner {
  const spawned = early?.child.pid === undefined ? spawnNew(echo) : early;
  early = undefined;
  return spawned;
}
