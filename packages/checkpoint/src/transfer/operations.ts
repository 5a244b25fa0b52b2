import { messageOf } from '@spotbatch/protocol';
import { CheckpointError } from '../errors.ts';
import type { Store } from '../stores/store.ts';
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
const OPERATIONS = {
  freeze: (job: FreezeJob, { signal }: Context) => freeze(job, signal),
  upload: (job: UploadJob, { store, signal, onSent }: Context) => upload(store, job, signal, onSent),
  download: (job: DownloadJob, { store, signal }: Context) => download(store, job, signal),
  tidy: (job: TidyJob, { store, signal }: Context) => tidy(store, job, signal),
};

export type Operation = keyof typeof OPERATIONS;
export type JobOf<Name extends Operation> = Parameters<(typeof OPERATIONS)[Name]>[0];
export type ResultOf<Name extends Operation> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;

export type Perform = <Name extends Operation>(
  name: Name,
  job: JobOf<Name>,
  context: Context,
) => Promise<ResultOf<Name>>;

/** Runs an operation on this thread. It throws the signal's reason or a `CheckpointError`. */
export const perform: Perform = async (name, job, context) => {
  try {
    context.signal.throwIfAborted();
    return (await OPERATIONS[name](job as never, context)) as never;
  } catch (cause) {
    context.signal.throwIfAborted();
    throw cause instanceof CheckpointError ? cause : new CheckpointError('local', messageOf(cause), { cause });
  }
};
