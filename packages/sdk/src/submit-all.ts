import type { JobStatus } from '@spotbatch/protocol';
import { type ErrorBody, SpotbatchError } from '@spotbatch/protocol/errors';
import { encodeItem } from '@spotbatch/protocol/json';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Connection } from './connection.ts';
import { route } from './route.ts';
import { CHUNK_CHARACTERS, inlineBody, splitSpec } from './submit.ts';
import type { Spec } from './task-map.ts';

/** What became of one job of several. */
export type Submitted<Status = JobStatus> = { job: Status; error: null } | { job: null; error: SpotbatchError };

type Answer = { items: { job: JobStatus | null; error: ErrorBody['error'] | null }[] };

function encodeSpec(spec: Spec): string {
  const { fields, items } = splitSpec(spec);
  if (items === undefined) return JSON.stringify(fields);
  if (Array.isArray(items)) return inlineBody(fields, items.map(encodeItem));
  throw new SpotbatchError(
    'invalid_input',
    'Invalid job: among several jobs, items must be a list. Stream them with submit.',
  );
}

function intoRequests(bodies: string[]): string[][] {
  const requests: string[][] = [];
  let characters = 0;
  for (const body of bodies) {
    const last = requests.at(-1);
    characters += body.length;
    if (last && last.length < LIMITS.batchJobs && characters <= CHUNK_CHARACTERS) last.push(body);
    else {
      requests.push([body]);
      characters = body.length;
    }
  }
  return requests;
}

/** A request that is refused as a whole has stored nothing, so each of its jobs is answered with that refusal. */
export async function submitAll(connection: Connection, specs: readonly Spec[], signal?: AbortSignal) {
  const outcomes: Submitted[] = [];
  for (const jobs of intoRequests(specs.map(encodeSpec))) {
    const call = { method: 'POST', path: route`/jobs/batch`, body: `{"jobs":[${jobs.join(',')}]}`, signal } as const;
    const { items } = await connection.json<Answer>(call).catch((error): Answer => {
      if (error.code !== 'invalid_input' && error.code !== 'too_large') throw error;
      return { items: jobs.map(() => ({ job: null, error })) };
    });
    for (const { job, error } of items) {
      outcomes.push(
        error
          ? { job: null, error: new SpotbatchError(error.code, error.message, error) }
          : { job: job as JobStatus, error },
      );
    }
  }
  return outcomes;
}
