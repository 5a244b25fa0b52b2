import type { Fault } from '../errors.ts';
import type { Store, StoreRecipe } from '../stores/store.ts';
import { type DownloadJob, download } from './download.ts';
import { type FreezeJob, freeze } from './freeze.ts';
import { type TidyJob, tidy } from './tidy.ts';
import { type OnSent, type UploadJob, upload } from './upload.ts';

export interface Context {
  store: Store;
  signal: AbortSignal;
  onSent?: OnSent | undefined;
}

/** All of an attempt's slow work. Jobs and results are plain data, so that they can cross between threads. */
export const OPERATIONS = {
  freeze: (job: FreezeJob, { signal }: Context) => freeze(job, signal),
  upload: (job: UploadJob, { store, signal, onSent }: Context) => upload(store, job, signal, onSent),
  download: (job: DownloadJob, { store, signal }: Context) => download(store, job, signal),
  tidy: (job: TidyJob, { store, signal }: Context) => tidy(store, job, signal),
};

export type Operation = keyof typeof OPERATIONS;
export type JobOf<Name extends Operation> = Parameters<(typeof OPERATIONS)[Name]>[0];
export type ResultOf<Name extends Operation> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;

export type Call = { id: number; name: Operation; job: unknown; recipe: StoreRecipe } | { id: number; name: 'abort' };

/** An upload sends this ahead of its reply. */
export interface SentNotice {
  id: number;
  sentBytes: number;
}

export interface Reply {
  id: number;
  result?: unknown;
  failure?: { fault: Fault; message: string };
}

export function perform<Name extends Operation>(name: Name, job: JobOf<Name>, context: Context) {
  return OPERATIONS[name](job as never, context) as Promise<ResultOf<Name>>;
}
