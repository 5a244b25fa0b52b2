import type { Catalog } from '../jobs/catalog.ts';
import type { FieldsToStore } from '../jobs/job-fields.ts';
import type { NewJob } from '../jobs/stored-job.ts';
import type { Uploads } from '../jobs/uploads.ts';
import { noteItems } from './item-notes.ts';

/** `identity` is absent where the upload is incomplete or in use, so that no job is created on that upload. */
export type ItemFields = Pick<FieldsToStore, 'upload' | 'identity' | 'hasNotes'>;

/** Stores all that a job needs of its items before it is created, under an intent that is named after the upload. */
export async function storeItems(uploads: Uploads, catalog: Catalog, job: NewJob, upload: string): Promise<ItemFields> {
  const { items, plan, resumes } = job;
  const inline = Array.isArray(items) ? items : undefined;
  await (inline ? uploads.put(job, upload, inline) : catalog.intend({ job, token: upload }));

  const identity = { sources: resumes?.sources ?? [] };
  if (!items) return { identity };
  if (!inline && !(await uploads.isReady(job, upload, plan.completions))) return { upload };
  const hasNotes = await noteItems(uploads, { job, upload, count: plan.completions, inline }, resumes?.toMatch ?? []);
  return { upload, identity, hasNotes: hasNotes ? 1 : undefined };
}
