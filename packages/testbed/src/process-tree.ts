import { execFileSync } from 'node:child_process';

/** A process and its descendants, parents first. With `title`, only those whose title or command line matches. */
export function treeOf(pid: number, title = /^/): number[] {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8', maxBuffer: 1e8 });
  const rows = [...table.matchAll(/^ *(\d+) +(\d+) +(.*)$/gm)];
  const tree = [pid];
  for (const parent of tree) tree.push(...rows.filter((row) => Number(row[2]) === parent).map((row) => Number(row[1])));
  const titles = new Map(rows.map((row) => [Number(row[1]), row[3]]));
  return tree.filter((member) => title.test(titles.get(member) ?? ''));
}

/** Sends SIGTERM to a process and all its descendants, as systemd does by default to stop a service. */
export function signalWholeService({ pid }: { pid: number }): void {
  for (const member of treeOf(pid)) {
    try {
      process.kill(member, 'SIGTERM');
    } catch {
      // It has ended since the table was read.
    }
  }
}
