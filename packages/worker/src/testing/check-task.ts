import { inspect, isDeepStrictEqual } from 'node:util';
import type { Ending } from '@spotbatch/ledger';
import { validate, wholeNumber } from '@spotbatch/protocol';
import { prepareTask } from '../tasks/prepare.ts';
import { InMemoryUnit, type UnitInput } from './in-memory-unit.ts';
import { type AnyTask, resultOf } from './run-unit.ts';
import { runScenario, type Scenario, scenariosFor } from './scenarios.ts';
import { ScriptedAttempt } from './scripted-attempt.ts';

const SHOWN_FINDINGS = 5;

export interface CheckOptions<Item = unknown, Params = unknown> extends UnitInput<Item, Params> {
  /** Puts whatever the task changes back as it was. Called before each scenario. */
  reset?: () => unknown;
  /** Reads what the task has changed, such as rows or files. It is compared like the result. */
  effects?: () => unknown;
  /** With more boundaries than this, so many are tried, evenly apart. 100 by default, and 20 for a program. */
  maxBoundaries?: number;
}

export interface Finding {
  scenario: Scenario['kind'] | 'undisturbed';
  boundary: number | undefined;
  message: string;
}

export interface CheckReport<Result = unknown> {
  /** The result of the undisturbed run, which every scenario gave too. */
  result: Result | undefined;
  boundaries: number;
  scenarios: number;
}

export class TaskCheckError extends Error {
  override readonly name = 'TaskCheckError';
  readonly findings: Finding[];

  constructor(headline: string, findings: Finding[]) {
    const lines = findings.slice(0, SHOWN_FINDINGS).map(({ message }) => message);
    if (findings.length > lines.length) lines.push(`And ${findings.length - lines.length} more.`);
    super([headline, ...lines].join('\n  '));
    this.findings = findings;
  }
}

const show = (value: unknown) => inspect(value, { breakLength: Infinity, maxArrayLength: 10, maxStringLength: 200 });

/** Names the first place in which two values differ. */
function difference(path: string, actual: unknown, expected: unknown, depth = 0): string | undefined {
  if (isDeepStrictEqual(actual, expected)) return undefined;
  if (depth < 20 && actual && expected && typeof actual === 'object' && typeof expected === 'object') {
    for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)])) {
      const inner = Array.isArray(expected) ? `${path}[${key}]` : `${path}.${key}`;
      const found = difference(inner, Reflect.get(actual, key), Reflect.get(expected, key), depth + 1);
      if (found) return found;
    }
  }
  return `${path} was ${show(actual)}, not ${show(expected)}`;
}

const describeFailure = (ending: Ending): string | undefined =>
  ending.outcome === 'succeeded'
    ? undefined
    : `it ended as ${ending.outcome}: ${ending.error.stack ?? ending.error.message}`;

/**
 * Checks that one unit of a task is resumable and idempotent. It is run undisturbed, and then repeated, interrupted
 * and lost at each boundary. Throws a `TaskCheckError` if any of that changes its result or its effects.
 */
export async function checkTask<Item, Params, Result>(
  definition: AnyTask<Item, Params, Result>,
  { reset, effects, maxBoundaries, ...input }: NoInfer<CheckOptions<Item, Params>> = {},
): Promise<CheckReport<Result>> {
  const task = prepareTask('test', definition);
  const most = validate(wholeNumber(1, 1e9), maxBoundaries ?? (task.program ? 20 : 100), 'maxBoundaries');
  // A copy, since `effects` may return the very object that later runs change.
  const readEffects = async () => structuredClone(await effects?.());

  await reset?.();
  const undisturbed = new ScriptedAttempt(task);
  const first = await undisturbed.runOn(new InMemoryUnit(input));
  const failure = describeFailure(first);
  if (failure) {
    const finding: Finding = {
      scenario: 'undisturbed',
      boundary: undefined,
      message: `When it was left alone, ${failure}`,
    };
    throw new TaskCheckError('The task does not succeed.', [finding]);
  }
  const expected = { result: resultOf(first), effects: await readEffects() };

  const scenarios = scenariosFor(task, undisturbed.boundaries, most);
  const findings: Finding[] = [];
  for (const scenario of scenarios) {
    await reset?.();
    const ending = await runScenario(scenario, task, input);
    const fault =
      typeof ending === 'string'
        ? ending
        : (describeFailure(ending) ??
          difference('result', resultOf(ending), expected.result) ??
          difference('effects', await readEffects(), expected.effects));
    const { kind, boundary, words } = scenario;
    if (fault) findings.push({ scenario: kind, boundary, message: `When it was ${words}, ${fault}` });
  }
  if (findings.length > 0) {
    const headline = `The task differs from its undisturbed run in ${findings.length} of ${scenarios.length} scenarios.`;
    throw new TaskCheckError(headline, findings);
  }
  return {
    result: expected.result as Result | undefined,
    boundaries: undisturbed.boundaries,
    scenarios: scenarios.length,
  };
}
