import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { now } from '../../clock.ts';
import { Launcher } from './launcher.ts';

/** A launcher does nothing else from its fork until the program runs, so short programs need several. */
const MOST_LAUNCHERS = Math.min(4, availableParallelism());
/** Each costs memory, so another is added only when this many programs had to wait their turn in so short a time. */
const RUSH = { waits: 50, ms: 1000 };
const RETIRE_AFTER_MS = 30_000;

let launchers: Launcher[] = [];
let waits = { count: 0, since: 0 };

/** For a new tree's `MARK_VARIABLE`. */
export const newMark = (): string => randomUUID();

/** Counts a program that has to wait, and says whether it is the one that makes a rush. */
function makesRush(): boolean {
  if (waits.count === RUSH.waits || now() - waits.since > RUSH.ms) waits = { count: 0, since: now() };
  return ++waits.count === RUSH.waits;
}

/** The launcher for the next process tree, which then cannot outlive this process. */
export function chooseLauncher(): Launcher {
  launchers = launchers.filter(({ hasEnded }) => !hasEnded).sort((a, b) => a.backlog - b.backlog);
  let [launcher] = launchers;
  if (!launcher || (launcher.backlog > 0 && launchers.length < MOST_LAUNCHERS && makesRush())) {
    launcher = new Launcher();
    launchers.push(launcher);
  }
  return launcher;
}

/** Keeps one, so that the next program need not wait for a launcher to start. */
export function retireIdleLaunchers(): void {
  const [, ...others] = launchers.filter(({ hasEnded }) => !hasEnded).sort((a, b) => a.idleMs - b.idleMs);
  for (const launcher of others) if (launcher.idleMs > RETIRE_AFTER_MS) launcher.retire();
}
