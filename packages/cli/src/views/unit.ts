import type { FailureGroup, UnitDetail } from '@spotbatch/sdk';
import { oneLine } from '../terminal/printable.ts';
import { describeAttempt, describeError } from './attempt.ts';
import { facts, indent, plural } from './wording.ts';

export function describeUnit(unit: UnitDetail): string {
  const { progress, attempts } = unit;
  const overview = facts({
    Item: unit.item !== null && JSON.stringify(unit.item),
    Result: unit.result !== null && JSON.stringify(unit.result),
    Progress: progress && `${Math.floor(progress.fraction * 100)}% ${oneLine(progress.message ?? '')}`.trim(),
    'Next try': unit.retryAt,
    Error: unit.error && !attempts.at(-1)?.error && describeError(unit.error),
    Output: unit.output && 'kept: see spotbatch logs',
  });
  const history = attempts.length > 0 && `\nAttempts\n${indent(attempts.map(describeAttempt).join('\n'))}`;
  return [`Unit ${unit.index}: ${unit.state}`, overview, history].filter(Boolean).join('\n');
}

export function describeFailures(groups: FailureGroup[]): string {
  const describe = ({ count, cause, example }: FailureGroup) =>
    `${plural(count, 'attempt')}: ${oneLine(cause)}\n${indent(describeAttempt(example))}`;
  return groups.map(describe).join('\n\n') || 'No failures.';
}
