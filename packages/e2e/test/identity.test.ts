// A unit is known by its item, not by its position: for its idempotency key, and for the checkpoint that it resumes.
import { join } from 'node:path';
import { until } from '@spotbatch/testbed';
import { beforeAll, describe, expect, test } from 'vitest';
import { useRig } from './rig/rig.ts';

const rig = useRig();
beforeAll(() => rig.system.worker(join(import.meta.dirname, 'rig/identity-tasks.ts'), 8));

async function resultsOf({ id }) {
  expect(await rig.client.wait(id)).toMatchObject({ state: 'finished' });
  const results = [];
  for await (const { result } of rig.client.results(id)) results.push(result);
  return results;
}

describe('idempotencyKey', () => {
  test('follows the item when a schedule gains one and a period is run again', async () => {
    await rig.system.scheduler();
    async function keysFor(items) {
      await rig.client.schedules.apply({ name: 'pay', cron: '0 0 1 1 *', job: { task: 'key', items, width: 2 } });
      return resultsOf(await until(() => rig.client.schedules.run('pay')));
    }
    const [ann, bob, annAgain] = await keysFor([{ to: 'ann', sum: 5 }, 'bob', { to: 'ann', sum: 5 }]);
    const later = await keysFor(['cy', 'bob', { sum: 5, to: 'ann' }, { to: 'ann', sum: 5 }, { to: 'ann', sum: 5 }]);
    expect(later.slice(1, 4)).toEqual([bob, ann, annAgain]);
    expect(new Set(later).size).toBe(5);
  });

  test('goes by index in a job without items', async () => {
    const job = await rig.client.submit({ id: 'counted', task: 'key', completions: 2, width: 2 });
    expect(await resultsOf(job)).toEqual(['default/counted/0', 'default/counted/1']);
  });
});

/** Runs a job to its end, and resolves to the job and index whose state each unit restored. */
const tune = async (id: string, items, spec = {}) =>
  resultsOf(await rig.client.submit({ id, task: 'tune', items, width: 4, ...spec }));

async function failureOf(spec) {
  const { state, succeeded, errors } = await rig.client.wait(
    await rig.client.submit({ task: 'tune', width: 4, ...spec }),
  );
  expect([state, succeeded]).toEqual(['failed', 0]);
  return errors[0].error.message;
}

/** A marker is written just after its commit, so the last may come after the job's end. */
async function isMarked(id: string) {
  const { items } = await rig.client.checkpoints.list(id);
  await until(async () => {
    const { stdout } = await rig.system.command(['checkpoints', 'list', id, '--from-store', '--json']);
    return JSON.parse(stdout).items.length >= items.length;
  });
}

describe.for(['kept', 'lost'])('resumeFrom a job that Redis has %s', (fate) => {
  async function settle(id: string) {
    await isMarked(id);
    if (fate === 'lost') await rig.deleteKeys(`sb:job:{default/${id}}*`);
  }

  /** Redis refuses at the submission what the store refuses at the restore. */
  const refusalOf = (spec) =>
    fate === 'lost'
      ? failureOf(spec)
      : rig.client.submit({ task: 'tune', width: 4, ...spec }).catch(({ message }) => message);

  test('matches by item and occurrence, or by position if that is asked for', async () => {
    const old = `sweep-${fate}`;
    await tune(old, [{ lr: 1, n: 2 }, 'b', 'b']);
    await settle(old);
    const items = ['new', 'b', { n: 2, lr: 1 }, 'b', 'b'];
    const from = (index: number) => `${old}:${index}`;
    expect(await tune(`${old}-item`, items, { resumeFrom: old })).toEqual([null, from(1), from(0), from(2), null]);
    const byPosition = await tune(`${old}-position`, items, { resumeFrom: old, resumeBy: 'position' });
    expect(byPosition).toEqual([from(0), from(1), from(2), null, null]);

    for (const resumeBy of ['item', 'position']) {
      expect(await refusalOf({ task: 'other', items: ['b'], resumeFrom: old, resumeBy })).toMatch(
        /task.* "tune".*"other"/,
      );
    }
    expect(await refusalOf({ completions: 2, resumeFrom: old })).toMatch(/has items.*resumeBy: position/);
  });

  test('follows a chain past jobs that did not save the item, or did not have it', async () => {
    const [first, second, third] = ['first', 'second', 'third'].map((name) => `${name}-${fate}`);
    await tune(first, ['a', 'b', 'c']);
    await settle(first);
    await tune(second, ['b', 'a'], { resumeFrom: first, params: { unsaved: ['b'] } });
    await settle(second);
    const restored = await tune(third, ['c', 'd', 'a', 'b'], { resumeFrom: second });
    expect(restored).toEqual([`${first}:2`, null, `${second}:1`, `${first}:1`]);
  });
});

test('a chain goes by position only where a job asked for that', async () => {
  await tune('numbered', ['a', 'b']);
  await isMarked('numbered');
  await tune('renamed', ['x', 'y'], { resumeFrom: 'numbered', resumeBy: 'position', params: { unsaved: ['x', 'y'] } });
  expect(await tune('swapped', ['y', 'a', 'x'], { resumeFrom: 'renamed' })).toEqual(['numbered:1', null, 'numbered:0']);
});

test('resumeBy needs resumeFrom, and is part of the spec that a repeated submission must match', async () => {
  const spec = { id: 'repeated', task: 'unheard-of', resumeBy: 'position' };
  await expect(rig.client.submit(spec)).rejects.toThrow(/resumeBy.*needs resumeFrom/);
  await rig.client.submit({ ...spec, resumeFrom: 'gone' });
  await expect(rig.client.submit({ ...spec, resumeFrom: 'gone', resumeBy: 'item' })).rejects.toThrow(
    /resumeBy differs/,
  );
});
