import { expect, test } from 'vitest';
import { fakeCoordinator, refuse } from './fake-coordinator.ts';

async function* numbers(count: number, onEach = (_number: number) => {}) {
  for (let number = 0; number < count; number++) {
    onEach(number);
    yield number;
  }
}

const methodsOf = (requests) => requests.map(({ method }) => method).join(' ');

test('a few items go with the spec, which is given an id so that it is safe to send again', async () => {
  const { client, requests } = await fakeCoordinator(
    ({ number }, response) => (number === 1 ? response.destroy() : {}),
    {
      retryForMs: 60_000,
    },
  );
  await client.submit({ task: 't', width: 2, items: numbers(3) });
  expect(JSON.parse(requests[0].body)).toEqual({ id: expect.any(String), task: 't', width: 2, items: [0, 1, 2] });
  expect(requests[1].body).toBe(requests[0].body);
});

test('many items are uploaded in order, and read no more than two chunks ahead', async () => {
  const received = [];
  let mostAhead = 0;
  const { client, requests } = await fakeCoordinator(({ method, url, body }, response) => {
    if (method !== 'PUT') return {};
    if (!url.endsWith(`offset=${received.length}`)) return refuse(response, 409, 'conflict');
    received.push(...body.split('\n'));
    return {};
  });
  const items = numbers(220_000, (number) => {
    mostAhead = Math.max(mostAhead, number - received.length);
  });
  await client.submit({ task: 't', width: 2, items });
  expect([received.length, received.every((line, at) => line === String(at))]).toEqual([220_000, true]);
  expect(mostAhead).toBeLessThan(100_000);
  expect(JSON.parse(requests.at(-1).body)).toMatchObject({ completions: 220_000, upload: expect.any(String) });
});

test('a chunk that overtook the one ahead of it is sent again', async () => {
  let stored = 0;
  let release;
  const overtaken = new Promise((resolve) => {
    release = resolve;
  });
  const { client, requests } = await fakeCoordinator(async ({ method, url, body }, response) => {
    if (method !== 'PUT') return {};
    if (url.endsWith('offset=0')) await overtaken;
    else if (!url.endsWith(`offset=${stored}`)) {
      release();
      return refuse(response, 409, 'conflict');
    }
    stored += body.split('\n').length;
    return {};
  });
  await client.submit({ task: 't', width: 2, items: numbers(60_000) });
  expect([stored, methodsOf(requests)]).toEqual([60_000, 'POST PUT PUT PUT POST']);
});

test('a chunk that is refused ends the submission while the source waits, and the upload is deleted', async () => {
  const { client, requests } = await fakeCoordinator(({ method }, response) =>
    method === 'PUT' ? refuse(response, 400, 'invalid_input') : {},
  );
  async function* stalling() {
    yield* numbers(100_000);
    await new Promise(() => {});
  }
  const submitting = client.submit({ task: 't', width: 2, items: stalling() });
  await expect(submitting).rejects.toMatchObject({ code: 'invalid_input' });
  expect(methodsOf(requests)).toMatch(/^POST( PUT)+ DELETE$/);
});

test('a spec that is refused costs no upload, and closes the source', async () => {
  const { client, requests } = await fakeCoordinator((_, response) => refuse(response, 400, 'invalid_input'));
  const items = numbers(200_000);
  await expect(client.submit({ task: 't', items })).rejects.toMatchObject({ code: 'invalid_input' });
  expect(methodsOf(requests)).toBe('POST');
  await expect.poll(() => items.next()).toMatchObject({ done: true });
});

test('with a wrong count the upload is deleted, and no job is made', async () => {
  const { client, requests } = await fakeCoordinator(() => ({}));
  const submitting = client.submit({ task: 't', width: 1, completions: 7, items: numbers(60_000) });
  await expect(submitting).rejects.toThrow('must match the number of items, 60000');
  expect(methodsOf(requests)).toBe('POST PUT PUT DELETE');
});

test('when the outcome is unknown, the error gives the id', async () => {
  const { client, requests } = await fakeCoordinator((_, response) => response.destroy(), { retryForMs: 0 });
  const { code, message } = await client.submit({ task: 't' }).catch((error) => error);
  expect([code, message]).toEqual(['unreachable', expect.stringContaining(JSON.parse(requests[0].body).id)]);
});

test.each([
  [{ items: [1, Number.NaN] }, 'items[1] holds NaN'],
  [{ items: [new Map()] }, 'items[0] holds a Map'],
  [{ items: [undefined] }, 'items[0] is undefined'],
  [{ params: { id: 1n } }, 'params holds a bigint'],
])('what JSON would change is refused before anything is sent: %#', async (fields, message) => {
  const { client, requests } = await fakeCoordinator(() => ({}));
  await expect(client.submit({ task: 't', width: 1, ...fields })).rejects.toThrow(message);
  expect(requests).toEqual([]);
});

test('where a later batch fails, the error says how far the list had got', async () => {
  const { client } = await fakeCoordinator(({ number, body }, response) =>
    number === 1
      ? { items: JSON.parse(body).jobs.map((job) => ({ job, error: null })) }
      : refuse(response, 500, 'internal'),
  );
  const message = expect.stringContaining('Of the first 100 of 150 jobs, 100 had been stored');
  await expect(client.submitAll(Array(150).fill({ task: 't' }))).rejects.toMatchObject({ code: 'internal', message });
});

test('an id that has been rounded is refused in items and params, and nothing is sent', async () => {
  const { client, requests } = await fakeCoordinator(() => ({}));
  const id = Number('4611686018427387905');
  const job = { task: 't', width: 1, items: ['a', { ids: [-id] }] };
  const refusal = /items\[1\] holds -4611686018427388000, which is above 2\^53/;
  await expect(client.submit(job)).rejects.toThrow(refusal);
  await expect(client.submit({ task: 't', params: { id: 2 ** 53 } })).rejects.toThrow('params holds 9007199254740992');
  await expect(client.schedules.apply({ name: 's', every: '1h', job })).rejects.toThrow(refusal);
  expect((await client.submitAll([job]))[0].error.message).toMatch(refusal);
  expect(requests).toEqual([]);
});

test.each([
  [[Number.MAX_SAFE_INTEGER, 2.5e18, 6.02214076e23, 1 / 3, 'a,4611686018427387905'], {}],
  [[10 ** 18.5], { allowLargeNumbers: true }],
])('%j is sent with %j', async (items, options) => {
  const { client, requests } = await fakeCoordinator(() => ({}), options);
  await client.submit({ task: 't', width: 1, items });
  expect(JSON.parse(requests[0].body).items).toEqual(items);
});
