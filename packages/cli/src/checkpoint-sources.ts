import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { JobAddress, Store, StoreReader } from '@spotbatch/checkpoint';
import { LIMITS } from '@spotbatch/protocol/limits';
import { type Checkpoint, type Page, type Spotbatch, SpotbatchError } from '@spotbatch/sdk';
import { type ClientFlags, withClient } from './client.ts';
import { note } from './terminal/output.ts';

export interface SourceFlags extends ClientFlags {
  fromStore?: boolean;
  checkpoints?: string;
  team?: string;
  incarnation?: string;
}

/** One job's checkpoints, wherever they are read from. A cursor is the index of a unit. */
export interface CheckpointSource {
  page(cursor: string | null): Promise<Page<Checkpoint>>;
  ofUnit(index: number): Promise<Checkpoint[]>;
  reader(index: number): StoreReader;
}

function throughCoordinator({ checkpoints }: Spotbatch, id: string): CheckpointSource {
  return {
    page: (cursor) => checkpoints.list(id, { cursor, limit: LIMITS.pageSize }),
    ofUnit: (index) => checkpoints.ofUnit(id, index),
    reader: (index) => ({
      async get(key, sink, signal) {
        let offset = 0;
        for await (const chunk of checkpoints.read(id, index, key, { signal })) {
          await sink(chunk, offset);
          offset += chunk.length;
        }
        return offset;
      },
    }),
  };
}

function storeUrlOf({ checkpoints, dir }: SourceFlags): string {
  const local = resolve(dir, 'checkpoints');
  if (checkpoints || existsSync(local)) return checkpoints || pathToFileURL(local).href;
  throw new SpotbatchError(
    'bad_setting',
    '--from-store needs a store. Set SPOTBATCH_CHECKPOINTS, or add --checkpoints.',
  );
}

function chooseJob(found: JobAddress[], store: Store, id: string, flags: SourceFlags): JobAddress {
  const all = found.map(({ incarnation }) => incarnation).join(', ');
  const job = found.find(({ incarnation }) => incarnation === (flags.incarnation ?? incarnation));
  if (!job) {
    const remedy = all ? `--incarnation must be one of ${all}.` : 'Check the id, the team and the store.';
    throw new SpotbatchError('not_found', `${store.url} has no checkpoints of that job "${id}". ${remedy}`);
  }
  if (found.length > 1 && !flags.incarnation) {
    note(`Several jobs have had this id. This is the latest; --incarnation takes one of ${all}.`);
  }
  return job;
}

async function fromStoreAlone(id: string, flags: SourceFlags): Promise<CheckpointSource> {
  const { findJobs, listCheckpoints, listJobCheckpoints, openStore } = await import('@spotbatch/checkpoint');
  const store = openStore(storeUrlOf(flags));
  const job = chooseJob(await findJobs(store, { team: flags.team ?? 'default', job: id }), store, id, flags);
  const noteProblems = ({ checkpoints, problems }: { checkpoints: Checkpoint[]; problems: string[] }) => {
    for (const problem of problems) note(problem);
    return checkpoints;
  };
  return {
    async page(cursor) {
      const page = await listJobCheckpoints(store, job, Number(cursor ?? 0));
      return { items: noteProblems(page), next: page.nextUnit === null ? null : String(page.nextUnit) };
    },
    ofUnit: async (unit) => noteProblems(await listCheckpoints(store, { ...job, unit })),
    reader: () => store,
  };
}

export async function withSource(id: string, flags: SourceFlags, use: (source: CheckpointSource) => Promise<void>) {
  if (flags.fromStore) return use(await fromStoreAlone(id, flags));
  return withClient(flags, (client) => use(throughCoordinator(client, id)));
}
