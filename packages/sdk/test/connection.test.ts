import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { Spotbatch, SpotbatchError } from '../src/index.ts';
import { all, fakeCoordinator, refuse } from './fake-coordinator.ts';

test('a write is repeated through transient failures, under one key', async () => {
  const { client, requests } = await fakeCoordinator(
    ({ number }, response) => {
      if (number === 1) return response.destroy();
      if (number === 2) return response.writeHead(502).end('<html>Bad gateway</html>');
      return number === 3 ? refuse(response, 503, 'unavailable') : { state: 'paused' };
    },
    { retryForMs: 60_000 },
  );
  expect(await client.pause('a')).toEqual({ state: 'paused' });
  await client.pause('a');
  const keys = requests.map(({ headers }) => headers['idempotency-key']);
  expect([keys.length, new Set(keys.slice(0, 4)).size, new Set(keys).size]).toEqual([5, 1, 2]);
  expect(requests[0].headers.authorization).toBe('Bearer the-token');
});

test('a refusal is not repeated, and keeps its code and problems', async () => {
  const { client, requests } = await fakeCoordinator((_, response) => refuse(response, 400, 'invalid_input'));
  const error = await client.setWidth('a', 0).catch((error) => error);
  expect(error).toBeInstanceOf(SpotbatchError);
  expect(error).toMatchObject({ code: 'invalid_input', problems: [{ field: 'width' }] });
  expect(requests).toHaveLength(1);
});

test('a client with no token is told where to put one', async () => {
  const { client } = await fakeCoordinator((_, response) => refuse(response, 401, 'unauthorized'), { token: '' });
  const message = expect.stringContaining('Set SPOTBATCH_TOKEN, or pass { token }');
  await expect(client.get('a')).rejects.toMatchObject({ code: 'unauthorized', message });
});

test('silence ends in a timeout, or when the caller aborts', async () => {
  const { client, url } = await fakeCoordinator(() => {});
  await expect(client.get('a', { timeoutMs: 20 })).rejects.toMatchObject({ code: 'timeout' });
  const impatient = new Spotbatch({ url, requestTimeoutMs: 20, retryForMs: 0 });
  await expect(impatient.get('a')).rejects.toMatchObject({ code: 'timeout' });
  const controller = new AbortController();
  const waiting = client.wait('a', { signal: controller.signal });
  controller.abort(new Error('Enough'));
  await expect(waiting).rejects.toThrow('Enough');
});

test('a redirect is not followed, and a web page is no answer', async () => {
  const { client, requests } = await fakeCoordinator(({ number }, response) =>
    response.writeHead(number === 1 ? 307 : 200, { location: '/other' }).end('<html>'),
  );
  for (const _ of [1, 2]) await expect(client.get('a')).rejects.toMatchObject({ code: 'bad_setting' });
  expect(requests.map(({ url }) => url)).toEqual(['/v1/jobs/a', '/v1/jobs/a']);
});

test('results that break off in a line go on after the last whole one', async () => {
  let breakOff;
  const { client, requests } = await fakeCoordinator(({ number }, response) => {
    if (number > 1) return response.end('{"index":5}\n');
    response.write('{"index":0,"item":"é"}\n{"ind');
    breakOff = () => response.destroy();
  });
  const results = client.results('a', { state: 'failed' });
  expect((await results.next()).value).toEqual({ index: 0, item: 'é' });
  breakOff();
  expect(await all(results)).toEqual([{ index: 5 }]);
  expect(requests[1].url).toBe('/v1/jobs/a/results?state=failed&from=1');
});

test('a refused connection is named, and so is a port that fetch blocks', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  const errorAt = (port: number) =>
    new Spotbatch({ url: `http://127.0.0.1:${port}`, retryForMs: 0 }).get('a').catch((error) => error);
  expect(await errorAt(port)).toMatchObject({ code: 'unreachable', message: expect.stringContaining('ECONNREFUSED') });
  // No connection is made to a blocked port.
  expect(await errorAt(6000)).toMatchObject({
    code: 'bad_setting',
    message: expect.stringContaining('block that port'),
  });
});

test('requests go through the fetch that is given', async () => {
  const seen = [];
  const tracing = (url, request) => {
    seen.push(url);
    return fetch(url, request);
  };
  const { client, url } = await fakeCoordinator(() => ({ state: 'running' }), { fetch: tracing });
  expect(await client.get('a')).toEqual({ state: 'running' });
  expect(seen).toEqual([`${url}/v1/jobs/a`]);
});

test('watch gives each change once, outlasts an outage, and ends with the job', async () => {
  const states = ['pending', 'pending', 'running', 'down', 'down', 'running', 'failed'];
  const { client } = await fakeCoordinator(
    ({ number }, response) => (states[number - 1] === 'down' ? response.destroy() : { state: states[number - 1] }),
    { retryForMs: 0 },
  );
  expect((await all(client.watch('a'))).map(({ state }) => state)).toEqual(['pending', 'running', 'failed']);
});

test('jobs() follows pages, empty ones too', async () => {
  const pages = [
    { items: [1], next: 'p 2' },
    { items: [], next: 'p3' },
    { items: [2], next: null },
  ];
  const { client, requests } = await fakeCoordinator(({ number }) => pages[number - 1]);
  expect(await all(client.jobs({ state: ['failed', 'paused'], labels: { a: 'b&c' } }))).toEqual([1, 2]);
  const query = new URLSearchParams(requests[1].url.split('?')[1]);
  expect([query.getAll('state'), query.get('label'), query.get('cursor')]).toEqual([
    ['failed', 'paused'],
    'a=b&c',
    'p 2',
  ]);
});

test('an id cannot name another route', async () => {
  const { client, requests } = await fakeCoordinator(() => ({}));
  await client.get('a/cancel?x');
  for (const id of ['..', '', undefined]) await expect(client.get(id)).rejects.toMatchObject({ code: 'invalid_input' });
  expect(requests.map(({ url }) => url)).toEqual(['/v1/jobs/a%2Fcancel%3Fx']);
});

test.each([
  { url: 'redis://:a-secret@localhost:6379' },
  { url: 'localhost:7420' },
  { token: 'a-secret\u201d' },
  { retryForMs: -1 },
])('%j is refused at once, and no secret is quoted', (options) => {
  expect(() => new Spotbatch(options)).toThrow(
    expect.objectContaining({ code: 'bad_setting', message: expect.not.stringContaining('a-secret') }),
  );
});
