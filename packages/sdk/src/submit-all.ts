import type { JobStatus } from '@spotbatch/protocol';
import { ERROR_STATUS, type ErrorBody, SpotbatchError } from '@spotbatch/protocol/errors';
import { LIMITS } from '@spotbatch/protocol/limits';
import { type Connection, isTransient } from './connection.ts';
import type { Encoder } from './encoder.ts';
import { route } from './route.ts';
import { CHUNK_CHARACTERS, inlineBody, type Submitter, splitSpec, submit } from './submit.ts';
import type { Spec } from './task-map.ts';

/** What became of one job of several. */
export type Submitted<Status = JobStatus> = { job: Status; error: null } | { job: null; error: SpotbatchError };

type Answer = { items: { job: JobStatus | null; error: ErrorBody['error'] | null }[] };

/** Consecutive specs that go in one request. A group without `bodies` is a single job that fits no batch. */
interface Group {
  specs: Spec[];
  bodies?: string[];
}

/** Whether the fault lies with what was sent, and not with the coordinator or the token. */
const isRefusal = (error: unknown): error is SpotbatchError =>
  error instanceof SpotbatchError &&
  ERROR_STATUS[error.code] < 500 &&
  error.code !== 'unauthorized' &&
  !isTransient(error);

/** A spec as JSON for a batch. Undefined for a spec that `submit` has to stream, or will refuse. */
function encodeSpec(spec: Spec, encoder: Encoder): string | undefined {
  try {
    const { fields, items } = splitSpec(spec, encoder);
    if (items === undefined) return JSON.stringify(fields);
    return Array.isArray(items) ? inlineBody(fields, Array.from(items, encoder.item)) : undefined;
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

function intoGroups(specs: readonly Spec[], encoder: Encoder): Group[] {
  const groups: Group[] = [];
  let characters = 0;
  for (const spec of specs) {
    const [body, last] = [encodeSpec(spec, encoder), groups.at(-1)];
    characters += body?.length ?? 0;
    if (!body || body.length > CHUNK_CHARACTERS) groups.push({ specs: [spec] });
    else if (last?.bodies && last.bodies.length < LIMITS.batchJobs && characters <= CHUNK_CHARACTERS) {
      last.specs.push(spec);
      last.bodies.push(body);
    } else {
      groups.push({ specs: [spec], bodies: [body] });
      characters = body.length;
    }
  }
  return groups;
}

/**
 * Submits one batch, and gives what became of each job. Undefined if the request was refused as a whole, which stores
 * nothing.
 */
async function sendBatch(connection: Connection, bodies: string[], signal: AbortSignal | undefined) {
  const call = { method: 'POST', path: route`/jobs/batch`, body: `{"jobs":[${bodies.join(',')}]}`, signal } as const;
  const answer = await connection.json<Answer>(call).catch((error) => {
    if (error?.code !== 'invalid_input' && error?.code !== 'too_large') throw error;
    return undefined;
  });
  return answer?.items.map(
    ({ job, error }): Submitted =>
      error
        ? { job: null, error: new SpotbatchError(error.code, error.message, error) }
        : { job: job as JobStatus, error },
  );
}

async function sendAlone(submitter: Submitter, spec: Spec, signal: AbortSignal | undefined): Promise<Submitted> {
  try {
    return { job: await submit(submitter, spec, signal), error: null };
  } catch (error) {
    if (isRefusal(error)) return { job: null, error };
    throw error;
  }
}

/** The jobs of a batch that is refused as a whole are sent one by one, so that only those at fault are refused. */
export async function submitAll(submitter: Submitter, specs: readonly Spec[], signal?: AbortSignal) {
  const outcomes: Submitted[] = [];
  try {
    for (const group of intoGroups(specs, submitter.encoder)) {
      const answered = group.bodies && (await sendBatch(submitter.connection, group.bodies, signal));
      if (answered) outcomes.push(...answered);
      else for (const spec of group.specs) outcomes.push(await sendAlone(submitter, spec, signal));
    }
  } catch (error) {
    if (!(error instanceof SpotbatchError) || outcomes.length === 0 || signal?.aborted) throw error;
    const stored = outcomes.filter(({ job }) => job).length;
    const progress = `Of the first ${outcomes.length} of ${specs.length} jobs, ${stored} had been stored by then.`;
    throw new SpotbatchError(error.code, `${error.message} ${progress}`, { cause: error });
  }
  return outcomes;
}
