// What Linux tells of its processes in /proc. Elsewhere the table is empty.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';

export const HAS_PROCESS_TABLE = existsSync('/proc/self/stat');
const MS_PER_CLOCK_TICK = 10;

export interface ProcessFacts {
  pid: number;
  name: string;
  parent: number;
  group: number;
  session: number;
  /** With `pid`, it tells a process from a later one that was given the same number. */
  startedAt: number;
  /** Includes the children that the process has waited for. */
  cpuMs: number;
  /** It is on a core, or waits for one or for a disk. */
  isRunnable: boolean;
  /** It has ended, and only waits for its parent to collect it. */
  hasEnded: boolean;
  handlesSigterm: boolean;
}

function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

export const listPids = (): number[] => (HAS_PROCESS_TABLE ? readdirSync('/proc').map(Number).filter(Boolean) : []);

/** Undefined once the process has gone. */
export function readProcess(pid: number): ProcessFacts | undefined {
  const line = read(pid, 'stat');
  if (!line) return undefined;
  // The name stands in parentheses, and may hold any character.
  const nameEnd = line.lastIndexOf(')');
  const fields = line.slice(nameEnd + 2).split(' ');
  const [state] = fields;
  /** By its number in proc_pid_stat(5). */
  const field = (number: number) => Number(fields[number - 3]);
  return {
    pid,
    name: line.slice(line.indexOf('(') + 1, nameEnd),
    parent: field(4),
    group: field(5),
    session: field(6),
    startedAt: field(22),
    cpuMs: (field(14) + field(15) + field(16) + field(17)) * MS_PER_CLOCK_TICK,
    isRunnable: state === 'R' || state === 'D',
    // A process whose first thread has ended shows as a zombie while its other threads work on.
    hasEnded: (state === 'Z' || state === 'X') && field(20) <= 1,
    handlesSigterm: (field(34) & (1 << (constants.signals.SIGTERM - 1))) !== 0,
  };
}

/** The variables that the process was started with. A process has none for a moment while it starts a program. */
export const readEnvironment = (pid: number): string[] => read(pid, 'environ').split('\0').filter(Boolean);

/** All that the process has read and written, through files, pipes and sockets. */
export function readBytesMoved(pid: number): number {
  const [, bytesRead = 0, bytesWritten = 0] = /rchar: (\d+)\nwchar: (\d+)/.exec(read(pid, 'io')) ?? [];
  return Number(bytesRead) + Number(bytesWritten);
}
