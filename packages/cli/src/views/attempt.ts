import type { AttemptRecord, TaskError } from '@spotbatch/sdk';
import { ago, indent, timeBetween } from './wording.ts';

/** A stack usually opens with the name and message, but a task can throw one that does not. */
export function describeError({ name, message, code, stack }: TaskError): string {
  const headline = `${name}: ${message}`;
  const text = stack?.includes(message) ? stack : [headline, stack].filter(Boolean).join('\n');
  return code && !text.includes(code) ? `${text}\ncode: ${code}` : text;
}

export function describeAttempt({ index, attempt, outcome, worker, startedAt, endedAt, error }: AttemptRecord): string {
  const took = timeBetween(startedAt, endedAt);
  const ending = outcome && endedAt ? `${outcome} after ${took}, ${ago(endedAt)}` : `running for ${took}`;
  const headline = `Unit ${index}, attempt ${attempt}, on worker ${worker}: ${ending}`;
  return error ? `${headline}\n${indent(describeError(error))}` : headline;
}
