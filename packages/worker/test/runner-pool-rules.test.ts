import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from '@spotbatch/testbed';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { usableCores } from '../src/runners/cores.ts';
import { GroupSize, MOST_EXTRA_RUNNERS } from '../src/runners/functions/group-size.ts';
import { RunnerLoad } from '../src/runners/functions/runner-load.ts';

test.each([
  ['no cgroup', {}, 64],
  ['version 2, with no limit', { 'proc/self/cgroup': '0::/', 'sys/fs/cgroup/cpu.max': 'max 100000' }, 64],
  ['version 2, in a container', { 'proc/self/cgroup': '0::/', 'sys/fs/cgroup/cpu.max': '250000 100000\n' }, 3],
  ['version 2, on a parent', { 'proc/self/cgroup': '0::/a/b', 'sys/fs/cgroup/a/cpu.max': '400000 100000' }, 4],
  ['a fraction of a core', { 'proc/self/cgroup': '0::/', 'sys/fs/cgroup/cpu.max': '10000 100000' }, 1],
  ...[
    ['200000', 2],
    ['-1', 64],
  ].map(([quota, cores]) => [
    `version 1, with a quota of ${quota}`,
    {
      'proc/self/cgroup': '5:memory:/x\n4:cpu,cpuacct:/docker/abc\n',
      'sys/fs/cgroup/cpu/cpu.cfs_quota_us': quota,
      'sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000',
    },
    cores,
  ]),
])('usable cores of 64 under %s', (_, files, cores) => {
  const root = tempDir('cgroup');
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  expect(usableCores(root, 64)).toBe(cores);
});

describe("a runner's load", () => {
  function after({ ms, busyMs, ended }) {
    const load = new RunnerLoad();
    load.answered(500, 0);
    load.pinged(1000, true);
    for (let count = 0; count < ended; count++) load.ended(1000);
    load.answered(500 + busyMs, 1000 + ms);
    return load;
  }

  test.each([
    ['waiting', { ms: 100, busyMs: 5, ended: 0 }, { isLight: true, isComputing: false }],
    ['computing for long', { ms: 100, busyMs: 99, ended: 2 }, { isLight: false, isComputing: true, batchSize: 1 }],
    ['computing briefly', { ms: 100, busyMs: 100, ended: 200 }, { isComputing: true, batchSize: 4 }],
    ['busy with messages alone', { ms: 100, busyMs: 99, ended: 5000 }, { isLight: true, isComputing: false }],
    ['not yet seen for long', { ms: 10, busyMs: 0, ended: 0 }, { isLight: false, isComputing: false }],
  ])('%s', (_, window, verdict) => {
    const load = after(window);
    for (const [name, value] of Object.entries(verdict)) expect([name, load[name]]).toEqual([name, value]);
  });

  test('a silent runner is taken to compute, and time with no attempts does not make it seem light', () => {
    const silent = after({ ms: 100, busyMs: 5, ended: 0 });
    silent.pinged(2000, true);
    silent.tick(2001, 50);
    expect(silent.isLight).toBe(true);
    silent.tick(2051, 50);
    expect([silent.isLight, silent.isComputing]).toEqual([false, true]);

    const rested = after({ ms: 100, busyMs: 99, ended: 2 });
    rested.emptied(1100);
    rested.pinged(60_000, false);
    rested.answered(599, 60_001);
    expect(rested.isComputing).toBe(true);
  });
});

describe('the size of a group', () => {
  const runner = (isComputing, silentMs = 0) => ({ silentMs, attempts: { size: 1 }, load: { isComputing } });
  const STALL_MS = 10_000;

  test('it doubles up to the cores while attempts compute, and falls back some time after they stop', () => {
    const size = new GroupSize(12, STALL_MS);
    const wantedBy = (count, isComputing, at) => size.choose(Array(count).fill(runner(isComputing)), at);
    expect(wantedBy(1, false, 0).wanted).toBe(1);
    expect([1, 2, 4, 8].map((count) => wantedBy(count, true, 0).wanted)).toEqual([2, 4, 8, 12]);
    expect(wantedBy(12, false, 5000).inUse).toHaveLength(12);
    expect(wantedBy(12, false, 15_000).inUse).toHaveLength(1);
  });

  test('stalled runners leave room for one that works, unless long blocks are what the task does', () => {
    const size = new GroupSize(2, STALL_MS);
    const stalled = Array(2).fill(runner(true, STALL_MS));
    expect(size.choose(stalled, 0).wanted).toBe(3);
    for (const blockedMs of [30_000, 30_000]) size.noteLoneSuccess(blockedMs);
    expect([size.blocksLong, size.choose(stalled, 0).wanted]).toEqual([true, 2]);
    size.noteLoneSuccess(10);
    expect(size.blocksLong).toBe(false);
  });

  test('it is bounded, and never uses a stalled runner', () => {
    const runners = fc.array(fc.tuple(fc.boolean(), fc.constantFrom(0, 60, STALL_MS)), { maxLength: 40 });
    const property = fc.property(fc.integer({ min: 1, max: 16 }), runners, (cores, facts) => {
      const { wanted, inUse } = new GroupSize(cores, STALL_MS).choose(
        facts.map((fact) => runner(...fact)),
        0,
      );
      expect(wanted >= 1 && wanted <= cores + MOST_EXTRA_RUNNERS).toBe(true);
      expect(inUse.length).toBeLessThanOrEqual(cores);
      expect(inUse.filter(({ silentMs }) => silentMs >= STALL_MS)).toEqual([]);
    });
    fc.assert(property, { seed: 1 });
  });
});
