import { availableParallelism } from 'node:os';
import { now } from '../clock.ts';
import type { Environment } from './environment.ts';
import { type Launched, Launcher } from './launcher.ts';
import type { LaunchOrder } from './launcher-messages.ts';

/** A launcher does nothing else from its fork until the program runs, so short programs need several. */
const MOST_LAUNCHERS = Math.min(4, availableParallelism());
/** Each costs memory, so another is added only when this many programs had to wait their turn in so short a time. */
const RUSH = { waits: 50, ms: 1000 };

let launchers: Launcher[] = [];
let waits = { count: 0, since: 0 };

/** Counts a program that has to wait, and says whether it is the one that makes a rush. */
function makesRush(): boolean {
  if (waits.count === RUSH.waits || now() - waits.since > RUSH.ms) waits = { count: 0, since: now() };
  return ++waits.count === RUSH.waits;
}

/** Starts a program in a process group of its own, which cannot outlive this thread. */
export function launch(order: LaunchOrder, taskEnv: Environment, onOutput: (text: string) => void): Launched {
  launchers = launchers.filter(({ hasEnded }) => !hasEnded).sort((a, b) => a.backlog - b.backlog);
  let [launcher] = launchers;
  if (!launcher || (launcher.backlog > 0 && launchers.length < MOST_LAUNCHERS && makesRush())) {
    launcher = new Launcher();
    launchers.push(launcher);
  }
  return launcher.launch(order, taskEnv, onOutput);
}
