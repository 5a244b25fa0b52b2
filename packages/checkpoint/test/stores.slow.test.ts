import { spawnSync } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { s3Available, startProxy, startS3, tempDir, until } from '@spotbatch/testbed';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { deleteJob, directory, findJobs, MemoryStore, openStore, probeStore } from '../dist/index.js';
import { splitIntoParts } from '../dist/stores/s3.js';
import { readWhole } from '../dist/stores/store.js';
import { directoryStore, JOB, MIB, NEVER_DUE, namesOf, readFiles, UNWIND, unit, writeFiles } from './rig.ts';

const hasS3 = s3Available();
let s3;
beforeAll(async () => {
  if (hasS3) s3 = await startS3();
});
afterAll(() => s3?.stop());

const PARTS = { partBytes: 5 * MIB, copyPartBytes: 5 * MIB };
const s3Store = ({ env = {}, url = `${s3.url}/a b+c%2F/${randomUUID()}`, ...options } = {}) =>
  openStore(url, { ...PARTS, env: { ...s3.env, ...env }, ...options });
const LARGE = randomBytes(11 * MIB + 3);
const keysOf = (listed) => listed.map(({ key }) => key);
const fault = (name, message = '') => ({ fault: name, message: expect.stringContaining(message) });

describe.each([
  ['directory', directoryStore],
  ['memory', () => new MemoryStore()],
  ...(hasS3 ? [['S3', s3Store]] : []),
])('the %s store', (_, open) => {
  test.each([0, 1, 5 * MIB, LARGE.length])(
    'writes, copies and reads %i bytes, from memory and from a file',
    async (size) => {
      const [store, bytes, path] = [open(), LARGE.subarray(0, size), join(tempDir(), 'source')];
      writeFileSync(path, bytes);
      for (const [key, source] of [
        ['a/run@1:2/memory', bytes],
        ['a/file', { path, size }],
      ]) {
        await store.put(key, source);
        await store.copy({ key, size }, `copies/${key}`);
        await store.copy({ key, size }, `copies/${key}`);
        await store.delete([key]);
        expect(bytes.equals(await readWhole(store, `copies/${key}`))).toBe(true);
      }
      expect(await store.unfinished('copies/')).toEqual([]);
    },
  );

  test('lists in key order, in pages, under a prefix only', async () => {
    const store = open();
    const keys = ['j/01/a', 'j/01/b', 'j/02/a', 'j/03/a', 'j/03/c'];
    for (const key of ['jj/01/a', ...keys.toReversed()]) await store.put(key, Buffer.from('xy'));
    expect(await store.list('j/')).toEqual(keys.map((key) => ({ key, size: 2 })));
    expect(keysOf(await store.list('j/', { after: 'j/01/a', limit: 3 }))).toEqual(keys.slice(1, 4));
    expect(keysOf(await store.list('j/', { after: 'j/02/' }))).toEqual(keys.slice(2));
    expect(await store.folders('j/')).toEqual(['01', '02', '03']);
    expect(await store.list('none/')).toEqual([]);
    await store.delete([...keys, 'j/never']);
    expect(await store.list('j/')).toEqual([]);
  });

  test('says that an object is missing', async () => {
    const store = open();
    await store.put('a/b', Buffer.from('x'));
    await expect(readWhole(store, 'a/c')).rejects.toMatchObject(fault('missing'));
  });

  test('an aborted write leaves nothing', async () => {
    const [store, controller] = [open(), new AbortController()];
    controller.abort(UNWIND);
    await expect(store.put('a/b', LARGE, controller.signal)).rejects.toBe(UNWIND);
    expect([await store.list('a/'), await store.unfinished('a/')]).toEqual([[], []]);
  });

  test('passes the probe, which leaves nothing', async () => {
    const store = open();
    const steps = await probeStore(store);
    expect(steps.map(({ step, problem }) => problem ?? step)).toEqual([
      'write',
      'copy',
      'read',
      'list',
      'list uploads',
      'delete',
    ]);
    expect(await unit(store).names()).toEqual([]);
  });

  test('carries a state with files from save to restore to deletion', async () => {
    const one = unit(open());
    const files = { 'a.txt': 'one', 'deep/b.txt': '' };
    await one.save(1, 2, 3, { weights: LARGE, work: directory(writeFiles(tempDir(), files)) });
    const state = await one.restore();
    expect([LARGE.equals(state.weights), readFiles(state.work.path), one.sequences()]).toEqual([
      true,
      files,
      [4, 3, 2],
    ]);
    expect(await findJobs(one.store, JOB)).toEqual([JOB]);
    expect(await one.sweep()).toMatchObject({ deleted: 0, marked: 0 });
    while (!(await deleteJob(one.store, JOB)).done);
    expect([await one.names(), await findJobs(one.store, JOB)]).toEqual([[], []]);
  });
});

describe('opening a store', () => {
  test.each([
    ['s3://bucket', 's3://bucket'],
    ['s3://bucket//a/b/', 's3://bucket/a/b'],
    ['file:///var/a%20b/', 'file:///var/a%20b'],
  ])('%s', (url, opened) => expect(openStore(url).url).toBe(opened));

  test.each([
    '',
    '/var/lib',
    'file://relative/dir',
    'gs://bucket',
    's3://',
    's3://host:9000/bucket',
    's3://bucket/../a',
    's3://bucket/a\r',
    's3://id:SEC/RET@bucket/a',
    's3://bucket?key=SECRET',
  ])('refuses %j, and shows no secret', (url) => {
    expect(() => openStore(url)).toThrow(/SPOTBATCH_CHECKPOINTS/);
    expect(() => openStore(url)).not.toThrow(/SEC/);
  });
});

describe('a directory', () => {
  test('that is gone is not taken for a missing object', async () => {
    const store = directoryStore();
    rmSync(fileURLToPath(store.url), { recursive: true });
    await expect(readWhole(store, 'a/b')).rejects.toMatchObject(fault('misconfigured', 'mounted'));
  });

  test('that is a file fails the probe with a remedy', async () => {
    const path = join(writeFiles(tempDir(), { file: '' }), 'file');
    expect(await probeStore(openStore(pathToFileURL(path).href))).toMatchObject([
      { step: 'write', problem: expect.stringContaining('is a directory') },
    ]);
  });

  test('takes writes while deletes remove the folders that they empty', async () => {
    const store = directoryStore();
    const churn = async (name) => {
      for (let round = 0; round < 40; round++) {
        await store.put(`a/b/c/${name}`, Buffer.from(name));
        await store.delete([`a/b/c/${name}`]);
      }
    };
    await Promise.all(['x', 'y', 'z'].map(churn));
    expect(await store.folders('')).toEqual([]);
  });
});

test('parts cover an object of any size, 10,000 at most', () => {
  const parts = splitIntoParts(2 ** 40 + 1, 16 * MIB);
  expect([parts.length, parts.at(-1).start + parts.at(-1).length]).toEqual([10_000, 2 ** 40 + 1]);
});

describe.skipIf(!hasS3)('S3 under faults', () => {
  async function proxied(options = {}) {
    const proxy = await startProxy(s3.endpoint);
    onTestFinished(() => proxy.stop());
    const store = s3Store({ env: { AWS_ENDPOINT_URL_S3: proxy.url }, ...options });
    return { proxy, store, direct: s3Store({ url: store.url }) };
  }

  test('a missing bucket, wrong keys and a dead server are told apart', async () => {
    const { proxy, store } = await proxied();
    proxy.cut();
    await expect(readWhole(s3Store({ url: 's3://no-such-bucket' }), 'a')).rejects.toMatchObject(
      fault('misconfigured', 'Create the bucket'),
    );
    await expect(readWhole(s3Store({ env: { AWS_SECRET_ACCESS_KEY: 'wrong' } }), 'a')).rejects.toMatchObject(
      fault('forbidden', 'AWS_SECRET_ACCESS_KEY'),
    );
    await expect(readWhole(store, 'a')).rejects.toMatchObject(fault('unreachable'));
  });

  test('lists and deletes more than one page', async () => {
    const store = s3Store();
    const keys = Array.from({ length: 1010 }, (_, index) => `many/${1000 + index}`);
    for (let at = 0; at < keys.length; at += 10)
      await Promise.all(keys.slice(at, at + 10).map((key) => store.put(key, Buffer.from('x'))));
    expect(keysOf(await store.list('many/'))).toEqual(keys);
    await store.delete(keys);
    expect(await store.list('many/')).toEqual([]);
  });

  test('an upload that is aborted midway is cleared away', async () => {
    const { proxy, store, direct } = await proxied();
    const controller = new AbortController();
    proxy.stallAfter(MIB, 'requests');
    const putting = store.put('a/b', LARGE, controller.signal).catch((error) => error);
    // Until its parts are under way the upload may not know its own id, and then only a sweep can clear it.
    await until(async () => proxy.connections >= 3 && (await direct.unfinished('a/')).length === 1);
    controller.abort(UNWIND);
    expect(await putting).toBe(UNWIND);
    proxy.restore();
    await until(async () => (await direct.unfinished('a/')).length === 0);
    expect(await direct.list('a/')).toEqual([]);
  });

  test('parts that are cut off are sent again', async () => {
    const { proxy, store, direct } = await proxied();
    proxy.stallAfter(MIB, 'requests');
    const putting = store.put('a/b', LARGE);
    await until(() => proxy.connections >= 3);
    proxy.cut();
    proxy.restore();
    await putting;
    expect(LARGE.equals(await readWhole(direct, 'a/b'))).toBe(true);
  });

  test('60 restores whose downloads stall all end, delete nothing and leak no socket', async () => {
    const { proxy, store, direct } = await proxied({ timeoutMs: 300 });
    const one = unit(direct);
    await one.save(LARGE.subarray(0, 200_000));
    const kept = async () => ({ kept: one.ledger.kept, skip: 0 });
    proxy.stallAfter(20_000);
    const restore = () =>
      one
        .attempt({ store: () => store, patienceMs: 0, around: () => ({ kept }) })
        .restore()
        .catch((error) => error);
    for (const error of await Promise.all(Array.from({ length: 60 }, restore))) {
      expect(error).toMatchObject({ ...fault('unreachable', 'no answer within'), consequence: 'hand_back' });
    }
    // This closes the idle connections of the listings. Those of the downloads belong to the transfer thread.
    store.close();
    await until(() => proxy.connections === 0);
    expect([one.sequences(), await one.names()]).toEqual([[1], namesOf('1-1')]);
  });

  test('through an outage, a save is reported and retried, nothing is pruned, and a restore waits', async () => {
    const { proxy, store, direct } = await proxied();
    const one = unit(store);
    await one.save(1, 2, 3);
    const attempt = one.attempt({ interval: NEVER_DUE });
    proxy.cut();
    await attempt.save(4);
    await until(() => one.eventsOf('save_failed').length >= 2);
    expect(attempt.measurements().saveError).toMatch(/Could not write/);
    expect([one.sequences(), await unit(direct).names()]).toEqual([[3, 2, 1], namesOf('1-1', '1-2', '1-3')]);
    proxy.restore();
    await attempt.settled();
    expect([one.sequences(), attempt.measurements().saveError]).toEqual([[4, 3, 2], null]);
    await attempt.close();

    proxy.cut();
    const restoring = one.restore();
    await until(() => one.eventsOf('restore_delayed').length > 0);
    proxy.restore();
    expect(await restoring).toBe(4);
  });

  test('an upload goes on while the task never lets its event loop turn', async () => {
    const one = unit(s3Store());
    const attempt = one.attempt({ interval: NEVER_DUE });
    await attempt.save(LARGE);
    await new Promise(setImmediate);
    // Another process looks, while this thread is blocked.
    const watcher = fileURLToPath(new URL('programs/await-object.js', import.meta.url));
    const { status } = spawnSync(process.execPath, [watcher, one.store.url], {
      env: { ...process.env, ...s3.env },
      timeout: 45_000,
    });
    expect(status).toBe(0);
  });
});
