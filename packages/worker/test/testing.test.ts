import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { defineTask } from '../src/task.ts';
import { checkTask, runUnit } from '../src/testing/index.ts';

const findingsOf = (checking) =>
  checking.then(
    () => [],
    ({ findings }) => findings.map(({ scenario, boundary }) => [scenario, boundary].filter(Boolean).join(' ')),
  );

/** Adds 1 to `steps`. `keep` picks what goes into a checkpoint, and `onStep` has the effects. */
const summing =
  ({ steps = 3, keep = (state) => state, onStep = (_step) => {} } = {}) =>
  async (unit) => {
    const state = { step: 0, sum: 0, ...(await unit.restore()) };
    while (state.step < steps) {
      state.sum += ++state.step;
      onStep(state.step);
      await unit.boundary(() => keep(state));
    }
    return { sum: state.sum };
  };

describe('runUnit', () => {
  test('gives a task what a worker would, and reports all that it did', async () => {
    const task = defineTask({
      item: z.coerce.number(),
      run({ item, params, index, progress, log }) {
        progress(0.5, 'half');
        log.info('hello');
        return { twice: 2 * item, at: params.at, index };
      },
    });
    expect(await runUnit(task, { item: '21', params: { at: new Date(0) }, index: 4 })).toMatchObject({
      outcome: 'succeeded',
      result: { twice: 42, at: '1970-01-01T00:00:00.000Z', index: 4 },
      progress: { fraction: 0.5, message: 'half' },
      logs: [{ msg: 'hello', unit: 4, attempt: 1 }],
    });
  });

  test('a bad item fails its unit, and bad params the job', async () => {
    const task = defineTask({ item: z.object({ n: z.number() }), params: z.object({ size: z.number() }), run() {} });
    expect(await runUnit(task, { item: { n: 'x' }, params: { size: 1 } })).toMatchObject({
      action: 'fail-unit',
      error: { message: expect.stringContaining('item.n') },
    });
    expect(await runUnit(task, { item: { n: 1 } })).toMatchObject({ action: 'fail-job' });
  });

  test("rules go by an error's code or name", async () => {
    const onError = [
      { codes: ['ECONNRESET'], action: 'retry-free' },
      { codes: ['RangeError'], action: 'fail-job' },
    ];
    const actionFor = async (error) => (await runUnit({ onError, run: () => Promise.reject(error) })).action;
    expect(await actionFor(Object.assign(new Error(), { code: 'ECONNRESET' }))).toBe('retry-free');
    expect(await actionFor(new RangeError())).toBe('fail-job');
    expect(await actionFor(new Error())).toBe('retry');
  });

  test('an index beyond the job is refused', async () => {
    await expect(runUnit(() => {}, { index: 3, completions: 3 })).rejects.toThrow('Invalid index');
  });
});

describe('checkTask', () => {
  test('passes a sound task, having tried every boundary', async () => {
    expect(await checkTask(summing())).toEqual({ result: { sum: 6 }, boundaries: 3, scenarios: 8 });
  });

  test('catches a task that forgets part of its state, and says where', async () => {
    const checking = checkTask(summing({ keep: ({ step }) => ({ step }) }));
    await expect(checking).rejects.toThrow('When it was interrupted at boundary 1, result.sum was 5, not 6');
    const everywhere = [1, 2, 3].flatMap((at) => [`interrupted ${at}`, `lost ${at}`]);
    expect(await findingsOf(checking)).toEqual([...everywhere, 'interrupted-often']);
  });

  test('catches a fault at just one boundary', async () => {
    const keep = (state) => (state.step === 17 ? { step: 17 } : state);
    expect(await findingsOf(checkTask(summing({ steps: 30, keep })))).toEqual(['interrupted 17', 'lost 17']);
  });

  test('catches effects that are not idempotent, and passes those that are', async () => {
    let rows = [];
    const options = { reset: () => (rows = []), effects: () => rows };
    const appending = summing({ onStep: (step) => rows.push(step) });
    expect(await findingsOf(checkTask(appending, options))).toEqual(['repeated', 'lost 1', 'lost 2']);
    const upserting = summing({ onStep: (step) => (rows[step] = step) });
    expect(await findingsOf(checkTask(upserting, options))).toEqual([]);
  });

  test('treats checkpoint() as a boundary', async () => {
    const saving = (keep) => async (unit) => {
      const state = { step: 0, sum: 0, ...(await unit.restore()) };
      while (state.step < 2) {
        state.sum += ++state.step;
        await unit.checkpoint(keep(state));
      }
      return state.sum;
    };
    expect(await checkTask(saving((state) => state))).toMatchObject({ result: 3, boundaries: 2 });
    expect(await findingsOf(checkTask(saving(({ step }) => ({ step }))))).toContain('interrupted 1');
  });

  test('catches a state that is never restored, one that cannot be saved, and a result left to chance', async () => {
    await expect(checkTask((unit) => unit.boundary(() => ({})))).rejects.toThrow('never called restore()');
    await expect(checkTask(summing({ keep: () => ({ next() {} }) }))).rejects.toThrow('it ended as failed');
    expect(await findingsOf(checkTask(() => Math.random()))).toEqual(['repeated']);
    expect(await findingsOf(checkTask(() => Promise.reject(new Error('Broken'))))).toEqual(['undisturbed']);
  });

  test('of many boundaries it tries a spread, with the first and the last', async () => {
    const broken = summing({ steps: 1001, keep: ({ step }) => ({ step }) });
    const findings = await findingsOf(checkTask(broken, { maxBoundaries: 3 }));
    expect(findings.filter((words) => words.startsWith('lost'))).toEqual(['lost 1', 'lost 501', 'lost 1001']);
  });
});

test('a copy of the unit has all that the unit has', async () => {
  async function task(unit) {
    const copy = { ...unit, item: 'another' };
    await copy.checkpoint({ step: 1 });
    copy.progress(0.5);
    return {
      names: Object.keys(copy).sort(),
      params: copy.params,
      isSame: copy.signal === unit.signal && copy.log === unit.log,
    };
  }
  const names =
    'attempt boundary checkpoint completions fence idempotencyKey index item jobId log newDirectory params period progress restore signal';
  expect(await runUnit(task, { params: { a: 1 } })).toMatchObject({
    result: { names: names.split(' '), params: { a: 1 }, isSame: true },
    progress: { fraction: 0.5 },
  });
});
