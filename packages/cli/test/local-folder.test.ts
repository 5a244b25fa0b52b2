import { spawnSync } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '@spotbatch/testbed';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { connect } from '../src/client.ts';
import { findServices, prepareFolder, readSecrets, writeServices } from '../src/local/folder.ts';
import { identifyRun } from '../src/local/run-identity.ts';

const SERVICES = { owner: 'dev', pid: process.pid, port: 7001, token: 'local', redisPort: 7002, redisPassword: 'p@ss' };

afterEach(() => void vi.unstubAllEnvs());

test("a folder is made private, but one with the user's own files is refused untouched", () => {
  const parent = tempDir();
  prepareFolder(join(parent, 'state'));
  expect(statSync(join(parent, 'state')).mode & 0o777).toBe(0o700);
  expect(() => prepareFolder(parent)).toThrow(/holds other files. Give --dir a new or empty folder/);
  expect(readdirSync(parent)).toEqual(['state']);
});

test('a damaged record counts as missing, and one of a newer format is refused', () => {
  const dir = tempDir();
  writeFileSync(join(dir, 'secrets.json'), '{"token":');
  expect(readSecrets(dir)).toBeUndefined();
  writeFileSync(join(dir, 'secrets.json'), '{"format":2}');
  expect(() => readSecrets(dir)).toThrow(/written by a newer spotbatch/);
});

test('services are found only while their process lives', () => {
  const dir = tempDir();
  writeServices(dir, SERVICES);
  expect(findServices(dir)).toMatchObject({ url: 'http://127.0.0.1:7001', redisUrl: 'redis://:p%40ss@127.0.0.1:7002' });
  writeServices(dir, { ...SERVICES, pid: spawnSync('true').pid });
  expect(findServices(dir)).toBeUndefined();
});

test("the folder's token is used for the folder's coordinator, and for no other address", () => {
  vi.stubEnv('SPOTBATCH_ADMIN_TOKEN', undefined);
  const dir = tempDir();
  writeServices(dir, SERVICES);
  for (const url of [undefined, 'http://127.0.0.1:7001/'])
    expect(connect({ dir, url }).url).toBe('http://127.0.0.1:7001');
  expect(() => connect({ dir, url: 'http://127.0.0.1:7003' })).toThrow('There is no token for http://127.0.0.1:7003');
});

describe('whether `run` goes on with an earlier job', () => {
  const dir = tempDir();
  const spec = { task: 't', items: ['a', 'b'], width: 1, deadline: '1h' };
  const fingerprintOf = async (changes = {}, file = 'tasks.ts') => {
    const run = await identifyRun({ ...spec, ...changes }, { file }, dir);
    // Reading the items to their end closes the file that holds them.
    const items = [];
    for await (const item of run.spec.items) items.push(item);
    expect(items).toEqual({ ...spec, ...changes }.items);
    return run.fingerprint;
  };

  test.each([{ width: 2 }, { deadline: '60m' }, { priority: 0 }])('it does after the change %j', async (changes) => {
    expect(await fingerprintOf(changes)).toBe(await fingerprintOf());
  });

  test.each([[{ items: ['b', 'a'] }], [{ params: { size: 1 } }], [{ id: 'other' }], [{}, 'other.ts']])(
    'it does not after the change %j %s',
    async (changes, file) => {
      expect(await fingerprintOf(changes, file)).not.toBe(await fingerprintOf());
    },
  );
});
