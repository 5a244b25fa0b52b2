import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { System } from '@spotbatch/e2e';
import { tempDir, until } from '@spotbatch/testbed';

const TASKS = join(import.meta.dirname, 'tasks.js');

/** A coordinator whose workers save to the suite's S3 server, and a file for their tasks' records. */
export async function deployOnS3(bench) {
  const redisUrl = await bench.emptyRedis();
  const settings = { SPOTBATCH_REDIS_URL: redisUrl, SPOTBATCH_CHECKPOINTS: bench.s3.url, TMPDIR: tempDir('bench') };
  const system = new System({ ...bench.s3.env, ...settings });
  bench.defer(() => system.stop());
  const { client } = await system.coordinator();
  const records = join(system.dir, 'records.jsonl');
  writeFileSync(records, '');
  const read = (event) =>
    readFileSync(records, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter((record) => record.event === event);
  return {
    client,
    redisUrl,
    records,
    hire: () => system.worker(TASKS, 1),
    /** Waits for an event's record number `at`, from 0. */
    recorded: (event, at) => until(() => read(event)[at]),
  };
}
