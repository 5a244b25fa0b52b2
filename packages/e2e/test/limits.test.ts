// Input past the stated limits, sent to processes whose heap is capped: a refusal that came too late would be a crash.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { LIMITS } from '@spotbatch/protocol';
import { until } from '@spotbatch/testbed';
import { afterEach, describe, expect, test } from 'vitest';
import { range } from './rig/job.ts';
import { call, useTeams } from './rig/teams.ts';

const heap = (mebibytes: number) => ({ NODE_OPTIONS: `--max-old-space-size=${mebibytes}` });
const { rig, team, coordinators } = useTeams(undefined, { env: heap(512) });
const post = (body, token = rig.system.token, path = '/v1/jobs') =>
  call(coordinators[0].url + path, token, 'POST', body);
const list = (count: number, entry: string) => `[${`${entry},`.repeat(count - 1)}${entry}]`;
const fields = (count: number, value: string) => range(count).map((n) => `"k${n}":${value}`);
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
const job = (rest: string) => `{"task":"idle","width":1,${rest}}`;

afterEach(() => expect(coordinators.map(({ alive }) => alive)).toEqual([true, true]));

/** A connection that has sent this text. */
async function open(url: string, text: string) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  await once(socket, 'connect');
  socket.write(text);
  return socket;
}

const head = (token: string, length: string) =>
  `POST /v1/jobs HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${token}\r\nContent-Type: application/json\r\n${length}\r\n\r\n`;

test.for([
  ['a body of 64 MiB', () => job(`"params":"${'x'.repeat(2 ** 26)}"`), /over 16 MiB/],
  ['5 million tiny items', () => job(`"items":${list(5e6, '{}')}`), /over 2000000 JSON values/],
  ['8 million levels of nesting', () => job(`"params":${nested(8e6)}`), /over 2000000 JSON values/],
  ['a million levels of nesting in an item', () => job(`"items":[${nested(1e6)}]`), /nested more than 64/],
  ['one level too many', () => job(`"params":${nested(LIMITS.nesting + 1)}`), /nested more than 64/],
  ['a million levels in place of a number', () => job(`"priority":${nested(1e6)}`), /priority holds too many/],
  ['one label too many', () => job(`"labels":{${fields(LIMITS.labels + 1, '""')}}`), /labels .* at most 32/],
  ['a long label', () => job(`"labels":{"a":"${'x'.repeat(1e7)}"}`), /at most 256 characters/],
  ['many wrong labels', () => job(`"labels":{${fields(2e5, '1')}}`), /labels holds too many/],
  ['many unknown fields', () => job(fields(2e5, '1').join()), /holds too many/],
  ['a million wrong dependencies', () => job(`"after":${list(1e6, '0')}`), /after holds too many/],
  ['large params', () => job(`"params":${list(1e6, '[]')}`), /params is \d+ bytes .* limit of 256 KiB/],
  ['a large item', () => job(`"items":["${'x'.repeat(LIMITS.itemBytes)}"]`), /items\[0\] .* limit of 256 KiB/],
  ['too many units', () => job('"completions":1e12'), /completions .* to 1000000000/],
  ['bytes that are not UTF-8', () => Buffer.from(job('"params":"caf\xe9"'), 'latin1'), /not UTF-8/],
])('%s: refused with the limit, in a short answer', async ([, body, message]) => {
  const { status, json, text } = await post(body());
  expect([400, 413]).toContain(status);
  expect(json.error.message).toMatch(message);
  expect(text.length).toBeLessThan(2000);
});

const LONG_ID = '4611686018427387905';

test.for([
  ['POST', '/jobs', job(`"id":"long","items":[${LONG_ID}]`)],
  ['POST', '/jobs/check', job(`"params":{"id":${LONG_ID}}`)],
  ['POST', '/jobs/batch', `{"jobs":[${job(`"id":"long","items":[{"id":${LONG_ID}}]`)}]}`],
  ['PUT', '/schedules/long', `{"every":"1h","job":${job(`"params":[${LONG_ID}]`)}}`],
  ['PUT', '/jobs/long/uploads/a?offset=0', `1\n{"id":${LONG_ID}}\n`, { 'content-type': 'application/x-ndjson' }],
])('%s %s refuses a number that would be rounded', async ([method, path, body, headers]) => {
  const { status, json } = await call(`${coordinators[0].url}/v1${path}`, rig.system.token, method, body, headers);
  expect([status, json.error.message]).toEqual([400, expect.stringContaining(`the number ${LONG_ID} would become`)]);
});

test('what is just within the limits is taken, and marks inside text count for nothing', async () => {
  const most = `"params":${nested(LIMITS.nesting)},"labels":{${fields(LIMITS.labels, `"${'x'.repeat(256)}"`)}}`;
  const items = list(20, JSON.stringify(`\\"${',[{'.repeat(50_000)}\\`));
  expect((await post(`\ufeff${job(`${most},"items":${items}`)}`)).json).toMatchObject({ completions: 20 });
});

test("an upload's lines are bounded in number and in length", async () => {
  const url = `${coordinators[0].url}/v1/jobs/lines/uploads/one?offset=0`;
  const put = (text: string) => call(url, rig.system.token, 'PUT', text, { 'content-type': 'application/x-ndjson' });
  expect((await put('0\n'.repeat(8e6))).json.error.message).toMatch(/over 2000000/);
  expect((await put(list(5e6, '{}'))).json.error.message).toMatch(/items\[0\] is over the limit/);
});

test('a chunk waits for the one ahead of it, at any coordinator, and is refused if that never comes', async () => {
  const put = (at: number, offset: number, text: string) =>
    call(`${coordinators.at(at).url}/v1/jobs/turns/uploads/one?offset=${offset}`, rig.system.token, 'PUT', text, {
      'content-type': 'application/x-ndjson',
    });
  const answers = await Promise.all([put(0, 2, '2\n3'), put(-1, 0, '0\n1'), put(0, 5, '5')]);
  expect(answers.map(({ json }) => json.next ?? json.error.message)).toEqual([4, 2, expect.stringMatching(/a gap/)]);
});

test('a body of unstated length is refused as it passes the limit', async () => {
  const socket = await open(coordinators[0].url, head(rig.system.token, 'Transfer-Encoding: chunked'));
  for (const _ of range(17)) socket.write(`100000\r\n${' '.repeat(2 ** 20)}\r\n`);
  expect(String((await once(socket, 'data'))[0])).toMatch(/413.*over 16 MiB/s);
  socket.destroy();
});

test('many of the heaviest bodies at once are each taken or put off', async () => {
  const tokens = [(await team()).token, (await team()).token, (await team()).token];
  const body = job(`"items":${list(LIMITS.requestValues - 10, '{}')}`);
  const answers = await Promise.all(range(15).map((n) => post(body, tokens[n % 3])));
  expect([...new Set(answers.map(({ status }) => status))].sort()).toEqual([201, 429]);
});

test('a team whose large bodies stall shuts out neither other teams nor its own small requests', async () => {
  const { token } = await team();
  const large = job(`"params":"${'x'.repeat(100_000)}"`);
  const stalled = await Promise.all(
    range(8).map(() => open(coordinators[0].url, head(token, 'Content-Length: 16000000'))),
  );
  await until(async () => (await post(large, token)).status === 429);
  expect((await post(large)).status).toBe(201);
  expect((await post({ task: 'idle' }, token)).status).toBe(201);
  for (const socket of stalled) socket.destroy();
  await until(async () => (await post(large, token)).status === 201);
});

test('a token past its rate is told when to come back, the SDK does, and other tokens go on', async () => {
  const { url, client, kill } = await rig.system.coordinator({ args: ['--rate-limit', '5'] });
  const answers = await Promise.all(range(40).map(() => call(`${url}/v1/me`, rig.system.token)));
  const refused = answers.find(({ status }) => status === 429);
  expect(refused.headers.get('retry-after')).toBe('1');
  expect(refused.json.error).toMatchObject({
    code: 'rate_limited',
    message: expect.stringMatching(/5 requests a second/),
  });
  expect((await call(`${url}/v1/me`, (await team()).token)).status).toBe(200);
  expect(await client.me()).toMatchObject({ team: 'default' });
  await kill();
});

test('slow clients are cut off: silent, dripping their headers or their body, or not reading', async () => {
  const { url, client, kill } = await rig.system.coordinator({ args: ['--request-timeout', '1s'], env: heap(128) });
  const { token } = rig.system;
  const endless = await client.submit({ task: 'idle', completions: LIMITS.units, width: 1 });
  const starts = [
    '',
    'GET /v1/me HTTP/1.1\r\nX-Slow: ',
    head(token, 'Content-Length: 9999'),
    head('wrong', 'Content-Length: 9999'),
  ];
  const senders = await Promise.all(range(200).map(async (n) => (await open(url, starts[n % 4])).resume()));
  const reader = await open(
    url,
    `GET /v1/jobs/${endless.id}/results HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${token}\r\n\r\n`,
  );
  const drip = setInterval(() => senders.map((socket, n) => n % 4 > 0 && socket.write(' ')), 100);
  // A request that the coordinator holds on purpose is no slow client.
  expect((await call(`${url}/v1/jobs/${endless.id}?waitMs=2500`, token)).json.state).toBe('running');
  await until(() => senders.every(({ destroyed }) => destroyed)).finally(() => clearInterval(drip));
  // Only a write shows a paused socket that the far end has gone, and this much of a request wakes nothing.
  await until(() => reader.write('\r\n') === undefined || reader.destroyed, { intervalMs: 2500 });
  await kill();
});

describe('a job file', () => {
  const levels = range(30).map((n) => `  l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`)}]`);
  const merges = range(30).map((n) => `  l${n + 1}: &l${n + 1} { a: { <<: *l${n} }, b: { <<: [*l${n}, *l${n}] } }`);
  test.for([
    ['aliases that multiply', `params:\n  l0: &l0 [x]\n${levels.join('\n')}`, /aliases expand/],
    ['merges that multiply', `params:\n  l0: &l0 { x: 1 }\n${merges.join('\n')}`, /aliases expand/],
    ['an alias to itself', 'params: &loop [*loop]', /circular|alias/],
    ['deep nesting', `params: ${nested(50_000)}`, /nested/],
    ['a flood of labels', `labels: {${fields(20_000, ' 1')}}`, /labels/],
    ['too much text', `params: ${'x'.repeat(2 ** 25)}`, /over the limit of 1 MiB/],
  ])('with %s is refused', async ([, text, message]) => {
    writeFileSync(join(rig.system.dir, 'job.yaml'), `task: idle\n${text}\n`);
    const { code, stderr } = await rig.system.command(['submit', 'job.yaml', '--url', coordinators[0].url], {
      env: heap(256),
    });
    expect(stderr.slice(0, 2000)).toMatch(message);
    expect(code).toBe(2);
  });
});
