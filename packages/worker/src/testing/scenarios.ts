import type { Ending } from '@spotbatch/ledger';
import type { PreparedTask } from '../tasks/prepare.ts';
import { Disturbance, type Plan } from './disturbance.ts';
import { Trial, type UnitInput } from './trial.ts';

/** What can happen to a unit on spot machines. It must make no difference. */
export interface Scenario {
  kind: 'repeated' | 'interrupted' | 'lost' | 'interrupted-often';
  boundary?: number;
  /** Follows "When it was". */
  words: string;
  /** For the attempts before the last, which is left alone. */
  plans: Plan[];
}

/** Up to `most` of the numbers from 1 to `count`, evenly apart, with both ends. */
function spread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, at) => 1 + Math.round((at * (count - 1)) / Math.max(1, length - 1)));
}

export function scenariosFor(task: PreparedTask, boundaries: number, most: number): Scenario[] {
  const scenarios: Scenario[] = [{ kind: 'repeated', words: 'run a second time', plans: [{}] }];
  for (const boundary of spread(boundaries, most)) {
    scenarios.push(
      { kind: 'interrupted', boundary, words: `interrupted at boundary ${boundary}`, plans: [{ stopAt: boundary }] },
      {
        kind: 'lost',
        boundary,
        words: `lost after boundary ${boundary}, and did one step again`,
        plans: [{ loseAfter: boundary }],
      },
    );
  }
  if (boundaries > 2 || task.program?.resumable) {
    // At the second, since a loop that begins with its boundary has done nothing by the first.
    const plans = Array.from({ length: task.program ? most : Math.min(boundaries, most) }, () => ({ stopAt: 2 }));
    scenarios.push({ kind: 'interrupted-often', words: 'interrupted in one attempt after another', plans });
  }
  return scenarios;
}

/** Returns how the unit ended, or a fault of the task that no comparison would show. */
export async function play({ kind, plans }: Scenario, task: PreparedTask, input: UnitInput): Promise<Ending | string> {
  const trial = new Trial(input);
  const attempt = async (plan?: Plan) => {
    const [disturbance, hadCheckpoint] = [new Disturbance(task, plan), trial.hasCheckpoint];
    const ending = await disturbance.attemptIn(trial);
    const hasForgotten = hadCheckpoint && !disturbance.hasRestored;
    return hasForgotten ? 'it had saved a state, but the next attempt never called restore()' : ending;
  };
  for (const plan of plans) {
    const ending = await attempt(plan);
    if (typeof ending === 'string' || ending.outcome === 'failed') return ending;
    // In the other two, the worker dies before the success is recorded.
    if (ending.outcome === 'succeeded' && kind !== 'repeated' && kind !== 'lost') return ending;
  }
  return attempt();
}
