import { until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { CheckpointError, listCheckpoints, MemoryStore, stream, UploadQueue } from '../dist/index.js';
import { ADDRESS, directoryStore, gate, intercept, MIB, NEVER_DUE, UNWIND, unit } from './rig.ts';

const away = () => Promise.reject(new CheckpointError('unreachable', 'It is away.'));

function gated() {
  const uploads = gate();
  const put = (key, _, signal) => key.startsWith('tmp/') && uploads.pass(signal);
  return { uploads, one: unit(intercept(new MemoryStore(), { put })) };
}

test.each(['checkpoint', 'save'])('a success waits for a %s() that is still on its way', async (call) => {
  const { one, uploads } = gated();
  const attempt = one.attempt();
  void attempt[call](['model', stream(() => ['weights'])]);
  const ending = attempt.succeeded().then(() => attempt.close());
  await uploads.reached;
  uploads.open();
  await ending;
  expect([attempt.failure, (await one.restore())[0], one.ledger.kept[0].final]).toEqual([
    undefined,
    'model',
    undefined,
  ]);
});

test('a success does not wait for a periodic save', async () => {
  const { one, uploads } = gated();
  const attempt = one.attempt({ interval: { fixedMs: 0 }, startedAt: 0 });
  await attempt.boundary(() => 1);
  await uploads.reached;
  await attempt.succeeded();
  expect([attempt.failure, one.sequences()]).toEqual([undefined, []]);
});

test.each([
  ['when it is saved', (attempt) => attempt.checkpoint('model', { final: true }).then(() => attempt.succeeded())],
  ['at the success', (attempt) => attempt.save('model').then(() => attempt.succeeded({ final: true }))],
])('an end state is marked %s, in the ledger and in the store', async (_, end) => {
  const one = unit();
  const attempt = one.attempt();
  await attempt.checkpoint('half');
  await end(attempt);
  await attempt.close();
  expect(one.ledger.kept.map(({ final }) => final)).toEqual([true, undefined]);
  expect((await listCheckpoints(one.store, ADDRESS)).checkpoints).toMatchObject(one.ledger.kept);
});

test.each([
  ['a final save whose error was caught', (attempt) => attempt.checkpoint(1, { final: true }).catch(() => {})],
  ['a save that is still failing', (attempt) => attempt.save(1)],
])('after %s, the unit is handed back instead of succeeding', async (_, save) => {
  const attempt = unit(intercept(new MemoryStore(), { put: away })).attempt({ patienceMs: 10 });
  await save(attempt);
  await attempt.succeeded();
  expect(attempt.failure).toMatchObject({ consequence: 'hand_back', message: expect.stringContaining('It is away') });
});

test('a last save that misses the deadline of a stop is no success', async () => {
  const attempt = gated().one.attempt();
  await attempt.save(1);
  attempt.requestStop({ withinMs: 10, error: UNWIND });
  await attempt.succeeded();
  expect(attempt.hasUnwound).toBe(true);
});

test("at a stop, a worker's attempts upload one by one, the most work first, each with its latest state", async () => {
  const [uploads, first, order] = [new UploadQueue(), gate(), []];
  const store = intercept(new MemoryStore(), {
    put: (key) => key.startsWith('tmp/') && order.push(Number(key.split('/').at(-2))) && first.pass(),
  });
  let asked = 0;
  const counted = {
    ask: (request) => ++asked && uploads.ask(request),
    giveBack: (report) => uploads.giveBack(report),
    leave: (attempt) => uploads.leave(attempt),
  };
  const units = [0, 1, 2].map((index) => unit(store, { ...ADDRESS, unit: index }));
  const attempts = units.map((one, hours) =>
    one.attempt({
      uploads: counted,
      interval: { fixedMs: 10 * NEVER_DUE.fixedMs },
      startedAt: performance.now() - hours * 3_600_000,
    }),
  );
  const stops = attempts.map((attempt, index) => {
    attempt.requestStop({ withinMs: 3_600_000, error: UNWIND });
    return attempt.boundary(() => Buffer.alloc(16 * MIB, index)).catch((error) => error);
  });
  await until(() => asked === 3);
  await first.reached;
  expect(order).toEqual([0]);
  first.open();
  expect(await Promise.all(stops)).toEqual([UNWIND, UNWIND, UNWIND]);
  expect([order, attempts.map(({ lastSaveLanded }) => lastSaveLanded)]).toEqual([
    [0, 2, 1],
    [true, true, true],
  ]);
  expect(attempts[0].measurements().allUploadsMs).toBeGreaterThan(0);
});

test('the next upload begins while the store copies the one before', async () => {
  const [uploads, copying, events] = [new UploadQueue(), gate(), []];
  const slow = unit(intercept(new MemoryStore(), { copy: () => copying.pass() }));
  const noting = {
    ask: (request) => uploads.ask(request),
    giveBack: (report) => events.push(Math.round(report.sentBytes / MIB)) && uploads.giveBack(report),
    leave: (attempt) => uploads.leave(attempt),
  };
  const state = [Buffer.alloc(4 * MIB), stream(() => [Buffer.alloc(4 * MIB)])];
  const saving = slow.attempt({ uploads: noting }).checkpoint(state);
  await copying.reached;
  await unit(directoryStore(), { ...ADDRESS, unit: 8 })
    .attempt({ uploads: noting })
    .checkpoint(state);
  expect([events, slow.sequences()]).toEqual([[8, 8], []]);
  copying.open();
  await saving;
});
