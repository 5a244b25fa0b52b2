import { execFileSync } from 'node:child_process';

/** A process and its descendants, parents first. */
export function treeOf(pid: number): number[] {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).trim().split('\n');
  const pairs = table.map((line) => line.trim().split(/\s+/).map(Number) as [number, number]);
  const tree = [pid];
  for (const parent of tree) tree.push(...pairs.filter((pair) => pair[1] === parent).map(([child]) => child));
  return tree;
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
