import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { s3Available, startProcess, startS3, tempDir } from '@spotbatch/testbed';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { directory, listCheckpoints, openStore } from '../dist/index.js';
import { ADDRESS, directoryStore, MIB, readFiles, unit, writeFiles } from './rig.ts';

const program = (name) => join(import.meta.dirname, 'programs', name);
const hasS3 = s3Available();
let s3;
beforeAll(async () => {
  if (hasS3) s3 = await startS3();
});
afterAll(() => s3?.stop());

const stores = [['a directory', directoryStore]];
if (hasS3) stores.push(['S3', () => openStore(`${s3.url}/${randomUUID()}`, { env: s3.env })]);

describe.each(stores)('on %s, killed', (_, open) => {
  test.each([
    ['during the upload', 3],
    ['after the upload', 3],
    ["after a file's copy", 3],
    ['before the commit', 3],
    ['after the commit', 4],
    ['after the marker', 4],
    ['after deleting the temporary keys', 4],
    ['during the pruning', 4],
  ])('%s: checkpoint %i is restored, and the sweep leaves only what is kept', async (killAt, step) => {
    const one = unit(open());
    for (const step of [1, 2, 3]) {
      await one.save({ step, work: directory(writeFiles(tempDir(), { step: String(step), constant: 'same' })) });
    }
    const scratchDir = tempDir();
    const ledgerPath = join(scratchDir, 'ledger.json');
    writeFileSync(ledgerPath, JSON.stringify(one.ledger.kept));
    const bytes = killAt === 'during the upload' ? 32 * MIB : 100;
    const task = {
      url: one.store.url,
      address: ADDRESS,
      fence: one.ledger.claim().fence,
      ledgerPath,
      scratchDir,
      killAt,
      bytes,
    };
    const child = startProcess(process.execPath, [program('save-until-killed.js'), JSON.stringify(task)], {
      env: s3?.env,
    });
    expect([(await child.exited).signal, child.stdout]).toEqual(['SIGKILL', '']);
    one.ledger.replace(JSON.parse(readFileSync(ledgerPath, 'utf8')));

    const state = await one.restore();
    expect([state.step, readFiles(state.work.path)]).toEqual([step, { step: String(step), constant: 'same' }]);
    // Until the unit saves again, a save with no marker may be one whose commit Redis has forgotten.
    if (step === 3) await one.save({ step, work: directory(writeFiles(state.work.path, { step: 'next' })) });
    const swept = await one.sweep();
    expect(swept.deleted + swept.abandoned).toBeGreaterThan(0);
    if (killAt === 'during the upload') expect(swept.abandoned).toBeGreaterThan(0);
    // Each of three has a state, an index, a marker and a file of its own, and all share one file.
    expect(await one.names()).toHaveLength(13);
    expect([await one.store.unfinished('tmp/'), await one.store.unfinished('jobs/')]).toEqual([[], []]);
    expect((await listCheckpoints(one.store, ADDRESS)).checkpoints).toMatchObject(one.ledger.kept);
  });
});

test('a full disk is reported, costs no checkpoint, and leaves no partial file', async () => {
  const [store, scratchDir] = [directoryStore(), tempDir()];
  const limited = ['-c', 'ulimit -f 1000 && exec "$@"', 'sh', process.execPath, program('fill-the-disk.js')];
  const child = startProcess('sh', [...limited, store.url, scratchDir]);
  expect([(await child.exited).code, child.stderr]).toEqual([0, '']);
  expect(JSON.parse(child.stdout)).toEqual({ faults: ['local', 'full'], whileFull: 1, atEnd: 2 });
  expect([await store.unfinished('tmp/'), await store.list('tmp/'), readdirSync(scratchDir)]).toEqual([[], [], []]);
});

test('importing the package does not load the AWS SDK', async () => {
  const script = `
    import { createRequire } from 'node:module';
    (await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url))})).openStore('s3://bucket');
    console.log(Object.keys(createRequire(import.meta.url).cache).filter((path) => path.includes('aws-sdk')).length);`;
  const child = startProcess(process.execPath, ['--input-type=module', '-e', script]);
  await child.exited;
  expect(child.output).toBe('0\n');
});
