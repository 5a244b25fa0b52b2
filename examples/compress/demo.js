// `npm start`: hashes and compresses 500 files, 20 at a time, on 3 workers, and kills one of them midway.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { Spotbatch } from '@spotbatch/sdk';
import { Fleet } from './fleet.js';

const FILES = 500;
const WIDTH = 20;
const WORKERS = 3;
/** No two workers can cover the width between them, so the one that is killed is sure to have work. */
const CONCURRENCY = 9;

/** The installed dependencies' source files, from 8 to 32 KB. */
function* sourceFiles(dir = join(import.meta.dirname, '../../node_modules')) {
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    const path = join(dir, entry.name);
    if (entry.isDirectory()) yield* sourceFiles(path);
    const size = entry.isFile() && /\.[jt]s$/.test(path) ? statSync(path).size : 0;
    if (size >= 8000 && size <= 32_000) yield path;
  }
}

async function runJob(spotbatch, outDir, victim) {
  const items = [...sourceFiles()].slice(0, FILES);
  const job = await spotbatch.submit({ task: 'compress', items, width: WIDTH, params: { outDir } });
  console.log(`Submitted ${job.id}: ${job.completions} files, ${WIDTH} at a time, on ${WORKERS} workers.`);

  let shown = 0;
  for await (const { succeeded, running, losses } of spotbatch.watch(job, { intervalMs: 50 })) {
    if (succeeded >= shown + FILES / 5) {
      shown += FILES / 5;
      console.log(`  ${succeeded} done, ${running} running, ${losses} lost`);
    }
    if (succeeded >= FILES / 3 && !victim.killed) {
      victim.kill('SIGKILL');
      console.log(`  Killed worker ${victim.pid} with no warning.`);
    }
  }
  return spotbatch.get(job);
}

/** Every output must unpack to its original, and every hash must be right. */
async function checkOutput(spotbatch, job) {
  const totals = { files: 0, before: 0, after: 0 };
  for await (const { item, result } of spotbatch.results(job)) {
    const [original, compressed] = [readFileSync(item), readFileSync(result.output)];
    assert.ok(brotliDecompressSync(compressed).equals(original), `${result.output} does not unpack to ${item}`);
    assert.equal(result.sha256, createHash('sha256').update(original).digest('hex'));
    totals.files++;
    totals.before += original.length;
    totals.after += compressed.length;
  }
  return totals;
}

const dir = mkdtempSync(join(tmpdir(), 'spotbatch-demo-'));
const fleet = new Fleet(join(dir, 'state'));
const cleanUp = () => fleet.stop().then(() => rmSync(dir, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => cleanUp().then(() => process.exit(130)));

try {
  const spotbatch = new Spotbatch({ url: await fleet.startCoordinator(), token: fleet.token });
  const tasks = join(import.meta.dirname, 'tasks.ts');
  const workers = await Promise.all(Array.from({ length: WORKERS }, () => fleet.startWorker(tasks, CONCURRENCY)));

  const job = await runJob(spotbatch, dir, workers[0]);
  assert.equal(job.state, 'finished', job.message ?? undefined);
  const { files, before, after } = await checkOutput(spotbatch, job);

  const seconds = (Date.parse(job.endedAt) - Date.parse(job.createdAt)) / 1000;
  const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
  console.log(`
Finished in ${seconds.toFixed(1)} s: ${job.succeeded} of ${job.completions} units succeeded.
${job.losses} attempts were lost with the worker and ran again elsewhere; ${job.failedAttempts} counted as failures.
Checked ${files} outputs and hashes against the originals: ${megabytes(before)} became ${megabytes(after)}.
The task is in examples/compress/tasks.ts.`);
} finally {
  await cleanUp();
}
