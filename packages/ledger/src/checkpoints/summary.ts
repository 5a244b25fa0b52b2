import type { JobStatus } from '@spotbatch/protocol';
import type { StoredJob } from '../jobs/stored-job.ts';
import { jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';

/** What the job's attempts have reported of their checkpoints, or null if none has used any. */
export async function summariseCheckpoints(connection: Connection, job: StoredJob): Promise<JobStatus['checkpoints']> {
  if (!job.store) return null;
  const sums = await connection.client.hgetall(`${jobKey(job)}:saving`);
  const sum = (name: string) => Number(sums[name] ?? 0);
  return {
    saves: sum('saves'),
    failedSaves: sum('failedSaves'),
    runtimeMs: sum('runtimeMs'),
    lost: {
      stallsMs: sum('stallsMs'),
      redoneMs: sum('redoneMs'),
      reclaimingMs: sum('reclaimingMs'),
      restoringMs: sum('restoringMs'),
    },
    latest: JSON.parse(sums.latest ?? 'null'),
  };
}
