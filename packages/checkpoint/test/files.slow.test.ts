import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { tempDir } from '@spotbatch/testbed';
import { describe, expect, test } from 'vitest';
import { directory, MemoryStore, stream } from '../dist/index.js';
import { readIndex } from '../dist/transfer/file-index.js';
import { directoryStore, flipByte, gate, intercept, MIB, readFiles, unit, writeFiles } from './rig.ts';

const blobsOf = async (one) =>
  (await one.store.list('jobs/')).map(({ key }) => key).filter((key) => key.endsWith('.blob'));
const twenty = () =>
  Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`part-${index}`, String(index).padEnd(50_000)]));

describe('a directory', () => {
  test.each(['copied', 'reached through a link', 'renamed and handed over'])(
    'that was %s comes back with its absolute links pointing into the restored copy',
    async (how) => {
      const [one, parent] = [unit(), tempDir()];
      const [root, other] = [writeFiles(join(parent, 'work'), { 'step-5/model': 'weights' }), join(parent, 'other')];
      const targets = { latest: `${root}/step-5/`, 'step-5/top': root, 'step-5/best': `${root}/step-5/model` };
      for (const [name, target] of Object.entries(targets)) symlinkSync(target, join(root, name));
      symlinkSync(`${root}-data`, join(root, 'data'));
      if (how === 'copied') await one.save(directory(root));
      else if (how === 'reached through a link') {
        symlinkSync(root, other);
        await one.save(directory(other));
      } else {
        renameSync(root, other);
        await one.save(directory(other, { handOver: true, renamedFrom: [root] }));
      }
      rmSync(parent, { recursive: true });

      const { path } = await one.restore();
      expect(readFileSync(join(path, 'latest/top/latest/best'), 'utf8')).toBe('weights');
      expect(readlinkSync(join(path, 'data'))).toBe(`${root}-data`);
    },
  );

  test('comes back with its names, modes, times, links and empty folders, and goes on close', async () => {
    const files = { 'Zoë\'s "file".txt': 'a', 'new\nline/.hidden': 'b', empty: '', 'run.sh': 'c' };
    const [one, root, scratchDir] = [unit(directoryStore()), writeFiles(tempDir(), files), tempDir()];
    chmodSync(join(root, 'run.sh'), 0o750);
    utimesSync(join(root, 'run.sh'), 1000, 1000.5);
    mkdirSync(join(root, 'nothing'));
    symlinkSync('../outside', join(root, 'latest'));
    await one.save([directory(root), directory(tempDir())]);

    const attempt = one.attempt({ scratchDir });
    const [{ path }, empty] = await attempt.restore();
    const script = statSync(join(path, 'run.sh'));
    expect(readFiles(path)).toEqual(files);
    expect([script.mode & 0o777, script.mtimeMs, readlinkSync(join(path, 'latest'))]).toEqual([
      0o750,
      1_000_500,
      '../outside',
    ]);
    expect([readdirSync(join(path, 'nothing')), readdirSync(empty.path)]).toEqual([[], []]);
    await attempt.close();
    expect(readdirSync(scratchDir)).toEqual([]);
  });

  test('is held as it was at the boundary', async () => {
    const uploads = gate();
    const one = unit(intercept(new MemoryStore(), { put: () => uploads.pass() }));
    const attempt = one.attempt();
    const work = await attempt.newDirectory();
    writeFiles(work.path, { a: 'before' });
    await attempt.save(work);
    writeFiles(work.path, { a: 'after!', b: 'new' });
    uploads.open();
    await attempt.settled();
    expect(readFiles((await one.restore()).path)).toEqual({ a: 'before' });
  });

  test('with 1 of 20 files changed, under a tenth is sent, also by the next attempt', async () => {
    const [one, files] = [unit(directoryStore()), twenty()];
    let work = directory(writeFiles(tempDir(), files));
    let attempt = one.attempt();
    await attempt.checkpoint(work);
    for (const step of [1, 2, 3, 4]) {
      if (step === 3) {
        await attempt.close();
        attempt = one.attempt();
        work = await attempt.restore();
      }
      files['part-0'] = `step ${step}`.padEnd(50_000);
      // The second time, every file is written again and only one differs.
      writeFiles(work.path, step === 2 ? files : { 'part-0': files['part-0'] });
      await attempt.checkpoint(work);
    }
    await attempt.close();
    expect(one.eventsOf('saved').map(({ sentBytes }) => sentBytes < 100_000)).toEqual([false, true, true, true, true]);
    expect(await blobsOf(one)).toHaveLength(19 + 3);
    expect(readFiles((await one.restore()).path)).toEqual(files);
  });

  test('a change that keeps the size and the time is still saved', async () => {
    const [one, root] = [unit(), tempDir()];
    const attempt = one.attempt();
    for (const content of ['one', 'two']) {
      utimesSync(join(writeFiles(root, { a: content }), 'a'), 1000, 1000);
      await attempt.checkpoint(directory(root));
    }
    expect(readFiles((await one.restore()).path)).toEqual({ a: 'two' });
  });

  test('an unchanged file that has gone from the store is sent again', async () => {
    const [one, work] = [unit(directoryStore()), directory(writeFiles(tempDir(), { a: 'text' }))];
    const attempt = one.attempt();
    await attempt.checkpoint(work);
    await one.store.delete(await blobsOf(one));
    await attempt.checkpoint(work);
    expect(readFiles((await one.restore()).path)).toEqual({ a: 'text' });
  });

  test('a damaged file falls back to a checkpoint that does not use it', async () => {
    const one = unit(directoryStore());
    await one.save(...['old', 'new'].map((a) => directory(writeFiles(tempDir(), { a }))));
    await flipByte(one.store, (await blobsOf(one))[1]);
    expect(readFiles((await one.restore()).path)).toEqual({ a: 'old' });
  });

  test('that is handed over is taken away, and its unchanged files are not sent', async () => {
    const [one, path] = [unit(directoryStore()), join(tempDir(), 'save')];
    const attempt = one.attempt();
    for (const step of ['1', '2']) {
      await attempt.checkpoint(directory(writeFiles(path, { ...twenty(), step }), { handOver: true }));
      expect(existsSync(path)).toBe(false);
    }
    expect(await blobsOf(one)).toHaveLength(22);
    expect(readFiles((await one.restore()).path).step).toBe('2');
  });

  test('that is still written to after it was handed over is not committed', async () => {
    const [live, path] = [writeFiles(tempDir(), { a: 'first' }), tempDir()];
    linkSync(join(live, 'a'), join(path, 'a'));
    const one = unit(
      intercept(new MemoryStore(), { put: (key) => key.endsWith('.blob') && writeFiles(live, { a: 'second' }) }),
    );
    await expect(one.attempt().checkpoint(directory(path, { handOver: true }))).rejects.toThrow('a changed after');
    expect(one.sequences()).toEqual([]);
  });

  test('that is missing, a file, or holds a pipe is refused by name', async () => {
    const [attempt, root] = [unit(directoryStore()).attempt(), writeFiles(tempDir(), { file: '' })];
    execFileSync('mkfifo', [join(root, 'pipe')]);
    await expect(attempt.checkpoint(directory(join(root, 'none')))).rejects.toThrow(/none: ENOENT/);
    await expect(attempt.checkpoint(directory(join(root, 'file')))).rejects.toThrow(/file: it is not a directory/);
    await expect(attempt.checkpoint(directory(root))).rejects.toThrow(/pipe is a socket, pipe or device/);
  });

  test.each([['0/../x'], ['../x'], ['/x'], ['0/link/x'], ['0/link']])(
    'an index that lists %s is damage',
    async (path) => {
      const entries = [
        { type: 'directory', path: '0' },
        { type: 'link', path: '0/link', target: '/' },
        { type: 'directory', path },
      ];
      const [store, bytes] = [new MemoryStore(), Buffer.from(JSON.stringify({ format: 1, entries }))];
      await store.put('index', bytes);
      const hash = createHash('sha256').update(bytes).digest('hex');
      await expect(readIndex(store, { key: 'index', size: bytes.length, hash })).rejects.toThrow(/impossible path/);
    },
  );
});

describe('a stream', () => {
  test('comes back, also from a generator that fills one buffer again and again, and can be saved again', async () => {
    function* blocks() {
      const block = Buffer.alloc(300_000);
      for (let index = 0; index < 8; index++) yield block.fill(index);
      yield 'é';
      yield Buffer.alloc(2 * MIB, 9);
    }
    const one = unit(directoryStore());
    await one.save({ data: stream(blocks), none: stream(() => []), web: stream(() => new Blob(['web']).stream()) });
    await one.save(await one.restore());
    const { data, none, web } = await one.restore();
    const expected = Buffer.concat(Array.from(blocks(), (chunk) => Buffer.from(chunk)));
    expect([expected.equals(await buffer(data.open())), await text(none.open()), await text(web.open())]).toEqual([
      true,
      '',
      'web',
    ]);
  });

  test('that was already read is refused, and not saved as empty', async () => {
    const [attempt, once] = [unit().attempt(), Readable.from(['a'])];
    expect(() => stream(once)).toThrow(/takes a function/);
    await attempt.checkpoint(stream(() => once));
    await expect(attempt.checkpoint(stream(() => once))).rejects.toThrow(/new stream each time/);
  });

  test('that fails is thrown at the task, and nothing is saved', async () => {
    const one = unit();
    async function* failing() {
      yield 'half';
      throw new Error('the source broke');
    }
    await expect(one.attempt().checkpoint(stream(failing))).rejects.toThrow('the source broke');
    expect(await one.names()).toEqual([]);
  });
});
