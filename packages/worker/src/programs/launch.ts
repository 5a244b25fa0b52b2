import { availableParallelism } from 'node:os';
import { type Launched, Launcher } from './launcher.ts';
import type { LaunchOrder } from './launcher-messages.ts';

/** A launcher does nothing else from its fork until the program runs, so short programs need several. */
const MOST_LAUNCHERS = Math.min(4, availableParallelism());
/** Each costs memory, so another is added only once this many programs have had to wait their turn. */
const WAITS_FOR_ANOTHER = 100;

let launchers: Launcher[] = [];
let waits = 0;

/** Starts a program in a process group of its own, which cannot outlive this thread. */
export function launch(order: LaunchOrder, onOutput: (text: string) => void): Launched {
  launchers = launchers.filter(({ hasEnded }) => !hasEnded).sort((a, b) => a.backlog - b.backlog);
  let [launcher] = launchers;
  if (!launcher || (launcher.backlog > 0 && launchers.length < MOST_LAUNCHERS && ++waits >= WAITS_FOR_ANOTHER)) {
    launcher = new Launcher();
    launchers.push(launcher);
    waits = 0;
  }
  return launcher.launch(order, onOutput);
}
