import type { Ending } from '@spotbatch/ledger';
import type { PreparedTask } from '../tasks/prepare.ts';
import { InMemoryUnit, type UnitInput } from './in-memory-unit.ts';
import { type InterruptionPoints, ScriptedAttempt } from './scripted-attempt.ts';

/**
 * One sequence of events that can happen to a unit on spot machines. It must not change the unit's result or effects.
 */
export interface Scenario {
  kind: 'repeated' | 'interrupted' | 'lost' | 'interrupted-often';
  boundary?: number;
  /** The scenario in words that complete "When it was". */
  words: string;
  /** Where each attempt is interrupted, in order. One more attempt follows, which runs undisturbed. */
  interruptions: InterruptionPoints[];
}

/** Up to `most` of the numbers from 1 to `count`, evenly apart, with both ends. */
function spread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, at) => 1 + Math.round((at * (count - 1)) / Math.max(1, length - 1)));
}

export function scenariosFor(task: PreparedTask, boundaries: number, most: number): Scenario[] {
  const scenarios: Scenario[] = [{ kind: 'repeated', words: 'run a second time', interruptions: [{}] }];
  for (const boundary of spread(boundaries, most)) {
    scenarios.push(
      {
        kind: 'interrupted',
        boundary,
        words: `interrupted at boundary ${boundary}`,
        interruptions: [{ stopAt: boundary }],
      },
      {
        kind: 'lost',
        boundary,
        words: `lost after boundary ${boundary}, and did one step again`,
        interruptions: [{ loseAfter: boundary }],
      },
    );
  }
  if (boundaries > 2 || task.program?.resumable) {
    // Each attempt stops at its second boundary, since a loop that begins with its boundary has done nothing by the
    // first.
    const interruptions = Array.from({ length: task.program ? most : Math.min(boundaries, most) }, () => ({
      stopAt: 2,
    }));
    scenarios.push({ kind: 'interrupted-often', words: 'interrupted in one attempt after another', interruptions });
  }
  return scenarios;
}

/** Returns how the unit ended, or a fault of the task that no comparison would show. */
export async function runScenario(
  { kind, interruptions }: Scenario,
  task: PreparedTask,
  input: UnitInput,
): Promise<Ending | string> {
  const inMemory = new InMemoryUnit(input);
  const attempt = async (points?: InterruptionPoints) => {
    const [scripted, hadCheckpoint] = [new ScriptedAttempt(task, points), inMemory.hasCheckpoint];
    const ending = await scripted.runOn(inMemory);
    const hasForgotten = hadCheckpoint && !scripted.hasRestored;
    return hasForgotten ? 'it had saved a state, but the next attempt never called restore()' : ending;
  };
  for (const points of interruptions) {
    const ending = await attempt(points);
    if (typeof ending === 'string' || ending.outcome === 'failed') return ending;
    // A success ends the unit, except in `repeated` and `lost`: there the worker dies before the success is recorded.
    if (ending.outcome === 'succeeded' && kind !== 'repeated' && kind !== 'lost') return ending;
  }
  return attempt();
}
