import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tempDir } from '@spotbatch/testbed';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Checkpointer, directory, openStore, unitPrefix } from '../dist/index.js';
import { connect } from './programs/worker-in-files.js';
import { ADDRESS, NEVER_DUE, namesOf, readFiles, UNWIND, writeFiles } from './rig.ts';

const ALWAYS_DUE = { interval: { fixedMs: 0 }, startedAt: -60_000 };
const LINK = new URL('./programs/worker-in-files.js', import.meta.url).href;

/** Waits without a single turn of the event loop, as a long synchronous step does. */
function blockUntil(condition: () => unknown) {
  const giveUpAt = performance.now() + 20_000;
  while (!condition()) {
    if (performance.now() > giveUpAt) throw new Error(`Never true: ${condition}`);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
  }
}

/** A unit whose store, ledger and upload queue can all be seen with synchronous reads. */
function unitInFiles() {
  const folder = tempDir();
  const path = (...names: string[]) => join(folder, ...names);
  const store = openStore(pathToFileURL(path('store')).href);
  const filesIn = (prefix: string) => (existsSync(path('store', prefix)) ? readdirSync(path('store', prefix)) : []);
  const record = () => JSON.parse(readFileSync(path('ledger'), 'utf8'));
  writeFiles(folder, { ledger: JSON.stringify({ kept: [], latestKey: null, failures: 0 }), calls: '' });
  let fence = 0;
  const self = {
    path,
    record,
    onClosed: vi.fn(),
    create: (name: string) => writeFileSync(path(name), ''),
    remove: (name: string) => rmSync(path(name)),
    calls: () => readFileSync(path('calls'), 'utf8').split('\n').slice(0, -1),
    sequences: () => record().kept.map(({ sequence }) => sequence),
    stores: (names: string[]) =>
      String([...filesIn(unitPrefix(ADDRESS)).sort(), ...filesIn(unitPrefix(ADDRESS, 'tmp'))]) === String(names),
    attempt(options = {}) {
      const threadLink = { module: LINK, argument: folder, onClosed: self.onClosed };
      const services = { ...connect(folder), threadLink, store: () => store };
      const attempt = new Checkpointer({ address: ADDRESS, fence: ++fence, ...services, ...options });
      onTestFinished(() => attempt.close(0));
      return attempt;
    },
    async save(...states: unknown[]) {
      const attempt = self.attempt();
      for (const state of states) await attempt.checkpoint(state);
      await attempt.close();
    },
    restore: () => self.attempt().restore(),
  };
  return self;
}

test.each([
  ['boundary()', (attempt) => attempt.boundary(() => 'first')],
  ['checkpoint()', (attempt) => attempt.checkpoint('first')],
])('a first save is committed and marked while the loop is blocked, even if %s is not awaited', async (_, save) => {
  const one = unitInFiles();
  const attempt = one.attempt({ ...ALWAYS_DUE, identity: { task: 'train', item: 'abc' } });
  const saving = save(attempt);
  blockUntil(() => one.stores(namesOf('1-1')));
  expect([one.sequences(), one.calls()]).toEqual([[1], ['ask', 'sent']]);
  expect(existsSync(one.path('store', unitPrefix(ADDRESS), '../items/abc'))).toBe(true);

  await saving;
  await attempt.settled();
  expect([attempt.measurements().saves, await one.restore()]).toEqual([1, 'first']);
});

test('later saves are committed in order and prune the oldest while the loop is blocked', async () => {
  const one = unitInFiles();
  await one.save(1, 2);
  const attempt = one.attempt();
  await attempt.restore();
  await attempt.checkpoint(3);
  const saving = [attempt.checkpoint(4), attempt.checkpoint(5)];
  blockUntil(() => one.stores(namesOf('2-1', '2-2', '2-3')));
  expect(one.sequences()).toEqual([5, 4, 3]);
  await Promise.all(saving);
  expect(await one.restore()).toBe(5);
});

test("a directory's save is committed, and its local copies removed, while the loop is blocked", async () => {
  const [one, scratchDir] = [unitInFiles(), tempDir()];
  const attempt = one.attempt({ ...ALWAYS_DUE, scratchDir });
  one.create('queue-is-busy');
  await attempt.boundary(() => directory(writeFiles(tempDir(), { weights: 'many' })));
  const scratch = join(scratchDir, readdirSync(scratchDir)[0]);
  expect(readdirSync(scratch)).toHaveLength(1);
  one.remove('queue-is-busy');
  blockUntil(() => one.sequences().length === 1 && readdirSync(scratch).length === 0);
  expect(readFiles((await one.restore()).path)).toEqual({ weights: 'many' });
});

test('a checkpoint that the restore passed over is dropped while the loop is blocked', async () => {
  const one = unitInFiles();
  await one.save('good', 'bad');
  writeFileSync(one.path('ledger'), JSON.stringify({ ...one.record(), failures: 2 }));
  const attempt = one.attempt();
  expect(await attempt.restore()).toBe('good');
  const saving = attempt.checkpoint('better');
  blockUntil(() => one.stores(namesOf('1-1', '2-1')));
  expect(one.sequences()).toEqual([3, 1]);
  await saving;
});

test('a store that is away at first is tried again while the loop is blocked', async () => {
  const one = unitInFiles();
  // A file stands where the store's directory belongs.
  one.create('store');
  const attempt = one.attempt(ALWAYS_DUE);
  await attempt.boundary(() => 'patient');
  blockUntil(() => one.calls().includes('failed'));
  one.remove('store');
  blockUntil(() => one.sequences().length === 1);

  await attempt.settled();
  expect(attempt.measurements()).toMatchObject({ saves: 1, saveError: null });
  expect(attempt.measurements().failedSaves).toBeGreaterThan(0);
  expect(await one.restore()).toBe('patient');
});

test('a turn that is granted late is used and given back while the loop is blocked', async () => {
  const one = unitInFiles();
  one.create('queue-is-busy');
  const attempt = one.attempt(ALWAYS_DUE);
  await attempt.boundary(() => 'queued');
  blockUntil(() => one.calls().includes('ask'));
  attempt.requestStop({ withinMs: 3_600_000, error: UNWIND });
  blockUntil(() => one.calls().includes('ask with a deadline'));
  expect(one.stores([])).toBe(true);
  one.remove('queue-is-busy');
  blockUntil(() => one.sequences().length === 1);
  expect(one.calls()).toEqual(['ask', 'ask with a deadline', 'sent']);
});

test('a commit that was refused during a long step is thrown at the next boundary', async () => {
  const one = unitInFiles();
  one.create('revoked');
  const attempt = one.attempt(ALWAYS_DUE);
  await attempt.save('stale');
  blockUntil(() => one.calls().includes('sent'));
  await attempt.settled();
  await expect(attempt.boundary(() => 'staler')).rejects.toMatchObject({ fault: 'revoked' });
  expect(one.sequences()).toEqual([]);
});

test('a success waits until the thread has marked the final save', async () => {
  const one = unitInFiles();
  const attempt = one.attempt({ interval: NEVER_DUE });
  await attempt.save('model');
  await attempt.succeeded({ final: true });
  expect([attempt.failure, one.record().kept]).toMatchObject([undefined, [{ sequence: 1, final: true }]]);
});

test('a restore that follows a save tells the thread which checkpoints it passed over', async () => {
  const one = unitInFiles();
  await one.save('good');
  const attempt = one.attempt();
  await attempt.checkpoint('bad');
  writeFileSync(one.path('ledger'), JSON.stringify({ ...one.record(), failures: 2 }));
  expect(await attempt.restore()).toBe('good');
  await attempt.checkpoint('better');
  expect(one.sequences()).toEqual([3, 1]);
});

// This goes last: once the thread has ended, the process uses no link again.
test('when the thread ends, its attempts are handed back, and later ones save without the link', async () => {
  const one = unitInFiles();
  await one.save('before');
  const attempt = one.attempt();
  one.create('end-thread');
  const ended = { consequence: 'hand_back', message: expect.stringContaining('exit code 7') };
  await expect(attempt.checkpoint('lost')).rejects.toMatchObject(ended);
  expect([attempt.failure, one.onClosed.mock.calls.length]).toMatchObject([ended, 1]);

  one.remove('end-thread');
  const next = one.attempt({ threadLink: { module: 'file:///never-imported.js', onClosed() {} } });
  expect(await next.restore()).toBe('before');
  await next.checkpoint('after');
  expect([one.sequences(), await one.restore()]).toEqual([[2, 1], 'after']);
});
