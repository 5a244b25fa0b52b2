import { spawnSync } from 'node:child_process';

/** The first letter of what `ps` says of any process: `T` if it is stopped, `Z` if it has ended, or '' if it has gone. */
export const processState = (pid: number): string =>
  spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' })
    .stdout.trim()
    .slice(0, 1);

/** An orphan that has ended stays in the table until init collects it, which in a container may be never. */
export const isRunning = (pid: number): boolean => !['', 'Z'].includes(processState(pid));
