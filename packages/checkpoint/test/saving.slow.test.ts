import { setTimeout as sleep } from 'node:timers/promises';
import { MessageChannel } from 'node:worker_threads';
import { until } from '@spotbatch/testbed';
import { describe, expect, test } from 'vitest';
import { lastSaveChoice } from '../dist/attempt/last-save.js';
import { CheckpointError, listCheckpoints, MemoryStore, stream } from '../dist/index.js';
import { ADDRESS, directoryStore, gate, intercept, NEVER_DUE, namesOf, spin, UNWIND, unit } from './rig.ts';

const ALWAYS = { fixedMs: 0 };
const AMPLE = { withinMs: 3_600_000, error: UNWIND };
const away = () => Promise.reject(new CheckpointError('unreachable', 'It is away.'));

/** A unit whose uploads wait at a gate, from the `from`th on and up to the `to`th. */
function gated(from = 1, to = from) {
  const uploads = gate();
  let count = 0;
  const put = (key, _, signal) => key.startsWith('tmp/') && ++count >= from && count <= to && uploads.pass(signal);
  return { uploads, one: unit(intercept(new MemoryStore(), { put })) };
}

describe('publishing', () => {
  test('goes in order: temporary key, copy, commit, marker, temporary key gone, prune', async () => {
    const [one, steps] = [unit(), []];
    await one.save(1, 2, 3);
    const short = (key) => key.replace(/\/.*\//, '/');
    const store = intercept(one.store, {
      put: (key) => steps.push(`put ${short(key)}`),
      copy: (_, key) => steps.push(`copy to ${short(key)}`),
      delete: (keys) => steps.push(`delete ${keys.map(short)}`),
    });
    const around = (ledger) => ({ commit: (ref) => steps.push('commit') && ledger.commit(ref) });
    const attempt = one.attempt({ store: () => store, around });
    await attempt.checkpoint(4);
    await attempt.close();
    expect(steps).toEqual([
      'put tmp/2-1.state',
      'copy to jobs/2-1.state',
      'commit',
      'put jobs/2-1.committed',
      'delete tmp/2-1.state',
      'delete jobs/1-1.committed,jobs/1-1.state',
    ]);
  });

  test('holds the state at the boundary, while the task goes on changing it', async () => {
    const { one, uploads } = gated();
    const attempt = one.attempt({ interval: ALWAYS, startedAt: 0 });
    const state = { step: 1, weights: new Float64Array(1000).fill(1) };
    const passing = attempt.boundary(() => state);
    state.step++;
    await passing;
    await uploads.reached;
    state.weights.fill(2);
    await sleep(10);
    await attempt.boundary(() => expect.unreachable('saves go one at a time'));
    uploads.open();
    await attempt.settled();
    expect(await one.restore()).toEqual({ step: 1, weights: new Float64Array(1000).fill(1) });
  });

  test('checkpoints that overlap are committed in the order of the calls', async () => {
    const one = unit(directoryStore());
    const [attempt, state] = [one.attempt(), Buffer.alloc(1)];
    await Promise.all([1, 2, 3].map((step) => attempt.checkpoint(state.fill(step))));
    expect([one.sequences(), new Set(one.ledger.kept.map(({ hash }) => hash)).size]).toEqual([[3, 2, 1], 3]);
    expect(await one.restore()).toEqual(Buffer.from([3]));
  });

  test('a program that saves faster than the store takes it gets its first and its latest committed', async () => {
    const { one, uploads } = gated();
    const attempt = one.attempt();
    await attempt.save(1);
    await uploads.reached;
    for (const step of [2, 3, 4]) await attempt.save(step);
    uploads.open();
    await attempt.settled();
    expect([one.sequences(), await one.restore()]).toEqual([[2, 1], 4]);
  });

  test('a save that keeps failing gives way to a newer one', async () => {
    let isAway = true;
    const one = unit(intercept(new MemoryStore(), { put: () => isAway && away() }));
    const attempt = one.attempt({ interval: ALWAYS, startedAt: 0 });
    await attempt.boundary(() => 'old');
    await until(() => attempt.isSaveDue);
    await sleep(10);
    await attempt.boundary(() => {
      isAway = false;
      return 'new';
    });
    await attempt.settled();
    expect([one.sequences(), await one.restore()]).toEqual([[1], 'new']);
  });

  test('checkpoint() gives up on a store that stays away', async () => {
    const attempt = unit(intercept(new MemoryStore(), { put: away })).attempt({ patienceMs: 10 });
    await expect(attempt.checkpoint(1)).rejects.toMatchObject({ consequence: 'hand_back' });
  });

  test('what a failed prune left is done by the next', async () => {
    let isAway = true;
    const one = unit(intercept(new MemoryStore(), { put: (key) => isAway && key.endsWith('.committed') && away() }));
    const attempt = one.attempt();
    for (const step of [1, 2, 3, 4]) await attempt.checkpoint(step);
    await until(() => one.eventsOf('tidy_failed').length === 4);
    isAway = false;
    await attempt.checkpoint(5);
    await attempt.close();
    expect(await one.names()).toEqual(namesOf('1-3', '1-4', '1-5'));
  });

  test('a state that cannot be saved is thrown at the task', async () => {
    const attempt = unit().attempt({ interval: ALWAYS, startedAt: 0 });
    await expect(attempt.boundary(() => ({ next() {} }))).rejects.toThrow('state.next is a function');
  });

  test('a state of undefined is refused, as the next attempt would start from zero', async () => {
    const one = unit();
    await one.save({ step: 1 });
    const attempt = one.attempt({ interval: ALWAYS, startedAt: 0 });
    await expect(attempt.boundary(() => {})).rejects.toThrow('The state is undefined');
    await expect(attempt.checkpoint()).rejects.toThrow('The state is undefined');
    expect(await one.restore()).toEqual({ step: 1 });
  });

  test('a state in place of its function is refused before any save is due', async () => {
    const attempt = unit().attempt({ interval: NEVER_DUE, startedAt: 0 });
    await expect(attempt.boundary({ step: 1 })).rejects.toThrow('boundary(() => state)');
  });

  test('a refused state is reported though the task catches it, and not tried again at once', async () => {
    const attempt = unit().attempt({ interval: NEVER_DUE, startedAt: performance.now() - NEVER_DUE.fixedMs });
    for (let step = 0; step < 3; step++) await attempt.boundary(() => ({ next() {} })).catch(() => {});
    expect(attempt.measurements()).toMatchObject({ failedSaves: 1, saveError: expect.stringContaining('state.next') });
  });

  test.each([
    ['boundary', 'a bad state'],
    ['boundary', 'its end'],
    ['checkpoint', 'a bad state'],
    ['checkpoint', 'its end'],
  ])('a loop that swallows what %s() throws after %s lets the event loop turn', async (call, cause) => {
    const attempt = unit().attempt({ interval: ALWAYS, startedAt: 0 });
    if (cause === 'its end') await attempt.close();
    let hasTurned = false;
    setImmediate(() => {
      hasTurned = true;
    });
    await expect(attempt[call](() => Symbol())).rejects.toThrow();
    expect(hasTurned).toBe(true);
  });

  test('the fingerprint changes with the state, and not with the attempt', async () => {
    const one = unit();
    for (const text of ['a', 'a', 'b']) await one.save({ log: stream(() => [text]) });
    const [third, second, first] = one.ledger.kept.map(({ fingerprint }) => fingerprint);
    expect([second === first, third === first]).toEqual([true, false]);
  });

  test('closing abandons the upload, and refuses later calls', async () => {
    const { one, uploads } = gated();
    const attempt = one.attempt();
    await attempt.save(1);
    await uploads.reached;
    await attempt.close();
    await expect(attempt.boundary(() => 2)).rejects.toMatchObject({ fault: 'closed' });
    expect([one.sequences(), await one.names(), one.events, attempt.failure]).toEqual([[], [], [], undefined]);
  });
});

describe('a zombie', () => {
  test('cannot publish, is told at its next boundary, and leaves only what the sweep takes', async () => {
    const { one, uploads } = gated();
    const zombie = one.attempt();
    await zombie.save('stale');
    await uploads.reached;
    await one.save('fresh');
    uploads.open();
    await zombie.settled();
    await sleep(10);
    await expect(zombie.boundary(() => 'staler')).rejects.toMatchObject({ fault: 'revoked' });
    expect((await listCheckpoints(one.store, ADDRESS)).checkpoints).toHaveLength(1);
    await one.sweep();
    expect([await one.restore(), await one.names()]).toEqual(['fresh', namesOf('2-1')]);
  });

  test('that wakes between its commit and its prune deletes nothing of its successor', async () => {
    const [one, frozen] = [unit(), gate()];
    const log = (text) => ({ shared: stream(() => ['same']), own: stream(() => [text]) });
    await one.save(log('1'), log('2'), log('3'));
    const zombie = one.attempt({
      store: () => intercept(one.store, { put: (key) => key.endsWith('.committed') && frozen.pass() }),
    });
    await zombie.restore();
    await zombie.checkpoint(log('4'));
    await one.save(log('1'), log('5'));
    frozen.open();
    await zombie.close();
    for (const [skip, text] of ['5', '1', '4'].entries()) {
      one.ledger.failures = 2 * skip;
      expect(String(await (await one.restore()).own.open().toArray())).toBe(text);
    }
  });

  test('keeps a checkpoint whose commit landed, though the replay was answered with revoked', async () => {
    const one = unit();
    const around = (ledger) => ({ commit: (ref) => ledger.commit(ref).then(() => 'revoked') });
    const attempt = one.attempt({ around });
    await expect(attempt.checkpoint('landed')).rejects.toMatchObject({ fault: 'revoked' });
    await attempt.close();
    expect(await one.restore()).toBe('landed');
  });
});

describe('stopping', () => {
  test('the next boundary commits, and then unwinds every strand of the task', async () => {
    const one = unit(directoryStore());
    const attempt = one.attempt({ interval: NEVER_DUE });
    await attempt.boundary(() => 1);
    attempt.requestStop(AMPLE);
    const outcomes = await Promise.allSettled([attempt.boundary(() => 2), attempt.boundary(() => 3)]);
    expect(outcomes.map(({ reason }) => reason)).toEqual([UNWIND, UNWIND]);
    expect([attempt.hasUnwound, attempt.lastSaveLanded, one.sequences(), await one.restore()]).toEqual([
      true,
      true,
      [1],
      2,
    ]);
  });

  test('a message that came during a long step is heard at its end, also after millions of short ones', async () => {
    const [one, { port1, port2 }] = [unit(), new MessageChannel()];
    const attempt = one.attempt({ interval: NEVER_DUE });
    port2.once('message', () => attempt.requestStop(AMPLE));
    let step = 0;
    const task = async () => {
      for (;;) {
        if (++step === 2_000_000) port1.postMessage('stop');
        if (step >= 2_000_000) spin(20);
        await attempt.boundary(() => step);
      }
    };
    await expect(task()).rejects.toBe(UNWIND);
    expect(await one.restore()).toBe(2_000_000);
  });

  test('a loop of the shortest steps lets timers and saves through', async () => {
    const one = unit(directoryStore());
    const attempt = one.attempt({ interval: { maxMs: 20 } });
    let step = 0;
    while (one.eventsOf('saved').length < 3) await attempt.boundary(() => ++step);
    expect(one.sequences()).toEqual([3, 2, 1]);
  });

  test('with time for one save, the pending one gives way to it', async () => {
    const { one, uploads } = gated(2);
    const attempt = one.attempt({ interval: NEVER_DUE });
    await attempt.checkpoint(1);
    await attempt.save(2);
    await uploads.reached;
    attempt.requestStop(AMPLE);
    await expect(attempt.boundary(() => 3)).rejects.toBe(UNWIND);
    expect([attempt.lastSaveLanded, one.sequences(), await one.restore()]).toEqual([true, [2, 1], 3]);
  });

  test('with no time for a new save, the pending one is finished', async () => {
    const { one, uploads } = gated(2);
    const attempt = one.attempt({ interval: NEVER_DUE });
    const anHourAgo = () => ({ stallBeganAt: performance.now() - 3_600_000 });
    await attempt.checkpoint(1, anHourAgo());
    await attempt.save(2, anHourAgo());
    await uploads.reached;
    attempt.requestStop({ withinMs: 60_000, error: UNWIND });
    const unwinding = attempt.boundary(() => expect.unreachable('it cannot fit'));
    await until(() => attempt.hasUnwound);
    uploads.open();
    await expect(unwinding).rejects.toBe(UNWIND);
    expect([attempt.lastSaveLanded, await one.restore()]).toEqual([false, 2]);
  });

  test('while Redis is away the task unwinds at the deadline, and its last save lands afterwards', async () => {
    const [one, redis] = [unit(), gate()];
    const around = (ledger) => ({ commit: (ref) => redis.pass().then(() => ledger.commit(ref)) });
    const attempt = one.attempt({ interval: NEVER_DUE, around });
    await attempt.save(1);
    await redis.reached;
    attempt.requestStop(AMPLE);
    const unwinding = attempt.boundary(() => {
      attempt.requestStop({ withinMs: 20, error: UNWIND });
      return 2;
    });
    await expect(unwinding).rejects.toBe(UNWIND);
    expect(attempt.lastSaveLanded).toBe(false);
    redis.open();
    await attempt.settled();
    await until(() => attempt.lastSaveLanded);
    expect([one.sequences(), await one.restore()]).toEqual([[2, 1], 2]);
  });

  test('a snapshot that the deadline overtook is not committed, since the task went on meanwhile', async () => {
    const [one, slow] = [unit(), gate()];
    const attempt = one.attempt({ interval: NEVER_DUE });
    async function* lines() {
      attempt.requestStop({ withinMs: 0, error: UNWIND });
      await slow.pass();
      yield 'torn';
    }
    const saving = attempt.checkpoint(stream(lines));
    await expect(saving).rejects.toBe(UNWIND);
    slow.open();
    await sleep(100);
    await attempt.settled();
    expect([attempt.hasUnwound, one.sequences()]).toEqual([true, []]);
  });

  test('with no time, or no state, it unwinds and needs no store', async () => {
    for (const [withinMs, getState, landed] of [
      [0, () => 1, false],
      [60_000, undefined, null],
    ]) {
      const attempt = unit().attempt({ store: () => undefined });
      attempt.requestStop({ withinMs, error: UNWIND });
      await expect(attempt.boundary(getState)).rejects.toBe(UNWIND);
      expect(attempt.lastSaveLanded).toBe(landed);
    }
  });

  test('a final checkpoint() does not unwind work that is about to finish', async () => {
    const attempt = unit().attempt();
    attempt.requestStop(AMPLE);
    await attempt.checkpoint('model');
    expect([attempt.hasUnwound, attempt.lastSaveLanded]).toEqual([false, true]);
  });

  test.each([
    [1000, undefined, undefined, 'save'],
    [1000, 900, undefined, 'save'],
    [1000, 1100, undefined, 'give_up'],
    [1000, 900, 'uploading', 'finish_first'],
    [1000, 800, 'uploading', 'save'],
    [1000, undefined, 'uploading', 'finish_first'],
    [1000, undefined, 'failing', 'save'],
    [1000, 900, 'committing', 'save'],
    [0, undefined, undefined, 'give_up'],
  ])('with %d ms left, saves of %s ms and one that is %s: %s', (leftMs, saveMs, phase, choice) => {
    expect(lastSaveChoice({ leftMs, saveMs, phase })).toBe(choice);
  });
});

test("measurements count the task's own serialising, its longest step and its unsaved work", async () => {
  const attempt = unit().attempt({ meanBetweenLossesMs: () => 3_600_000, startedAt: performance.now() - 60_000 });
  expect(attempt.measurements()).toMatchObject({ stallMs: null, restoreMs: null, saves: 0 });
  expect(attempt.measurements().unsavedMs).toBeGreaterThanOrEqual(60_000);
  await attempt.boundary(async () => {
    spin(50);
    return Buffer.alloc(1000);
  });
  await attempt.settled();
  const measured = attempt.measurements();
  expect(measured.stallMs).toBeGreaterThanOrEqual(50);
  expect(measured.totalStallMs).toBeGreaterThanOrEqual(measured.stallMs);
  expect(measured.longestGapMs).toBeGreaterThanOrEqual(60_000);
  expect(measured.unsavedMs).toBeLessThan(60_000);
  expect(measured.bytes).toBeGreaterThan(1000);
  expect(measured.intervalMs).toBe(Math.sqrt(2 * measured.stallMs * 3_600_000));
  expect(attempt.isSaveDue).toBe(false);
});
