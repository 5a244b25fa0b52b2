// Takes its routes from the OpenAPI document. A new route is walked as it is, or fails here until the tables below
// say how to call it.
import { Validator } from '@seriousme/openapi-schema-validator';
import { until } from '@spotbatch/testbed';
import { beforeAll, expect, test } from 'vitest';
import { TestJob } from './rig/job.ts';
import { call, useTeams } from './rig/teams.ts';

const { rig, admin, adminToken, team, coordinators } = useTeams(4);

/** All that the owner has is marked with this text, so no answer to anyone else may hold it. */
const MARK = 'hush';
const OWNER = `${MARK}-team`;
const SCHEDULE = { every: '1d', job: { task: 'idle' } };

const BODIES = {
  submitJob: { task: 'idle' },
  submitJobs: { jobs: [{ task: 'idle' }] },
  checkJob: { task: 'idle' },
  uploadItems: '1\n',
  resizeJob: { width: 7 },
  rollBackUnit: { sequence: 0 },
  createToken: { name: 'extra', role: 'submitter' },
  putTeam: { maxWidth: 99 },
  putWebhook: {},
  applySchedule: SCHEDULE,
  previewSchedule: { every: '1d' },
  backfillSchedule: { gaps: true },
  dismissGaps: { all: true },
};
const QUERIES = { offset: '0' };
/**
 * These operations make or delete what their path names, so for an outsider they succeed, in the outsider's own team.
 */
const IN_OWN_TEAM = ['applySchedule', 'deleteSchedule', 'uploadItems', 'abandonUpload'];
/** The answers of these operations change with time alone. */
const CHANGING_BY_THEMSELVES = ['getSamples', 'listWorkers'];
/** Whatever the document says, the following need more than a team's token. */
const RESERVED = /^\/v1\/(teams\/|webhooks|workers\/)/;
/** The only operations other than GET that a viewer may call. */
const HARMLESS = ['previewSchedule'];

let document;
let requests;
const tokens: Record<string, string> = {};

async function createOneOfEach() {
  const owner = await team({}, OWNER);
  const { client } = owner;
  const marked = { params: { steps: 1e6, stepMs: 50, note: `${MARK}-param` }, labels: { note: `${MARK}-label` } };
  const [saved, failed] = ['saved', 'failed'].map((id) => new TestJob(rig, `${MARK}-${id}`, { '*': 'refuse' }).id);
  await client.submit({ ...marked, id: saved, task: 'savesOften', items: [`${MARK}-item`] });
  await client.submit({ ...marked, id: failed, task: 'shortLease', items: [`${MARK}-item`] });
  const live = await client.submit({ ...marked, id: `${MARK}-live`, task: 'idle', exclusive: `${MARK}-name` });
  const paused = await client.pause(await client.submit({ ...marked, id: `${MARK}-paused`, task: 'idle' }));
  await until(async () => (await client.checkpoints.ofUnit(saved, 0)).length > 0);
  await client.cancel(saved);
  await Promise.all([client.wait(saved), client.wait(failed)]);
  await client.schedules.apply({ name: `${MARK}-schedule`, every: '1d', job: { ...marked, task: 'idle' } });
  const [checkpoint] = await client.checkpoints.ofUnit(saved, 0);

  // The coordinator's own address is as good a receiver as any: it refuses the event.
  BODIES.putWebhook = { url: `${client.url}/${MARK}`, team: OWNER, events: ['schedule.slow'] };
  await admin().webhooks.set(`${MARK}-hook`, BODIES.putWebhook);
  const make = (role: string) => admin().teams.createToken(OWNER, { name: `${MARK}-${role}`, role });
  const [viewer, revoked] = [await make('viewer'), await make('submitter')];
  await admin().teams.revokeToken(OWNER, revoked.id);
  Object.assign(tokens, { owner: owner.token, viewer: viewer.token, revoked: revoked.token });
  tokens.outsider = (await team()).token;

  return {
    'jobs/{id}': [saved, failed, live.id, paused.id],
    'units/{index}': ['0'],
    'uploads/{upload}': ['spare'],
    'objects/{name}': [checkpoint.key.split('/').at(-1)],
    'schedules/{name}': [`${MARK}-schedule`],
    'teams/{team}': [OWNER],
    'tokens/{id}': [viewer.id],
    'webhooks/{name}': [`${MARK}-hook`],
    'workers/{id}': [(await admin().workers())[0].id],
  };
}

function requestsOf(template: string, method: string, operation, values) {
  const { operationId: name, parameters, requestBody } = operation;
  const known = (table, key: string) => table[key] ?? expect.fail(`Say in this test what ${name} gets for ${key}.`);
  let paths = [template];
  for (const [place, noun] of template.matchAll(/(\w+)\/\{\w+\}/g)) {
    paths = paths.flatMap((path) => known(values, place).map((value) => path.replace(place, `${noun}/${value}`)));
  }
  const needed = parameters.filter((one) => one.in === 'query' && one.required);
  const query = new URLSearchParams(needed.map((one) => [one.name, known(QUERIES, one.name)]));
  const [type] = Object.keys(requestBody?.content ?? {});
  const body = requestBody && (requestBody.required ? known(BODIES, name) : (BODIES[name] ?? {}));
  const access = RESERVED.test(template) ? 'reserved' : method === 'GET' || HARMLESS.includes(name) ? 'view' : 'submit';
  return paths.map((path) => ({ name, template, method, path: `${path}?${query}`, body, type, access, operation }));
}

function send({ path, method, body, type }, token: string | undefined, headers = {}) {
  return call(coordinators[1].url + path, token, method, body, { ...(type && { 'content-type': type }), ...headers });
}

const asAdmin = (request) => send(request, adminToken, { 'spotbatch-team': OWNER });

/** All that the API can show of the owner's things, and whether the worker still works. */
async function snapshot() {
  const reads = requests.filter(({ method, name }) => method === 'GET' && !CHANGING_BY_THEMSELVES.includes(name));
  const answers = await Promise.all(reads.map(async (request) => [request.path, (await asAdmin(request)).text]));
  const uploads = await rig.keys(`*${OWNER}*:upload:*`);
  return { ...Object.fromEntries(answers), uploads, workers: (await admin().workers()).map(({ state }) => state) };
}

async function walk(check: (request, label: string) => Promise<void>) {
  const before = await snapshot();
  for (const request of requests) await check(request, `${request.method} ${request.path}`);
  expect(await snapshot()).toEqual(before);
}

beforeAll(async () => {
  const values = await createOneOfEach();
  document = (await call(`${coordinators[0].url}/v1/openapi.json`, undefined)).json;
  requests = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item).flatMap(([method, operation]) => requestsOf(path, method.toUpperCase(), operation, values)),
  );
});

test('the document is valid OpenAPI, and states the access that each route needs', async () => {
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  for (const { name, access, operation } of requests) {
    expect(access === 'reserved' ? ['admin', 'operate'] : [access], name).toContain(operation['x-access']);
  }
  const names = requests.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining([...Object.keys(BODIES), 'getCheckpointObject', 'getUnitMap']));
});

test.for(['none', 'revoked', 'made-up'])('with the token %s, every route refuses', (kind) =>
  walk(async (request, label) => {
    const { status, text } = await send(request, kind === 'made-up' ? `sbt_${'0'.repeat(64)}` : tokens[kind]);
    expect(status, label).toBe(401);
    expect(text, label).not.toContain(MARK);
  }),
);

test("a viewer reads its own team's things, and changes nothing", () =>
  walk(async (request, label) => {
    const { status } = await send(request, tokens.viewer);
    expect(status, label).toBe(request.access === 'view' ? (await send(request, tokens.owner)).status : 403);
  }));

test("a submitter cannot do what is the admin's", () =>
  walk(async (request, label) => {
    if (request.access !== 'reserved') return;
    for (const token of [tokens.owner, rig.system.token]) expect((await send(request, token)).status, label).toBe(403);
  }));

test('another team sees nothing and changes nothing, also where it names the owner', async () => {
  const outsider = async (request, label) => {
    const { status, text } = await send(request, tokens.outsider);
    const isNamed = request.template.includes('{');
    if (request.access === 'reserved') expect(status, label).toBe(403);
    else if (!isNamed) expect(status, label).toBeLessThan(300);
    else if (!IN_OWN_TEAM.includes(request.name)) expect(status, label).toBe(404);
    // An answer may repeat the name that was asked for.
    expect(text, label).not.toMatch(new RegExp(isNamed ? `${MARK}-(team|param|label|item|name)` : MARK));
    expect((await send(request, tokens.outsider, { 'spotbatch-team': OWNER })).status, label).toBe(403);
  };
  const isOwn = ({ name }) => IN_OWN_TEAM.includes(name);
  await walk(async (request, label) => void (isOwn(request) || (await outsider(request, label))));
  await walk(async (request, label) => void (isOwn(request) && (await outsider(request, label))));
});

test('those same requests do work for those who may make them, so the refusals are not for their form', async () => {
  const worked = new Set();
  const rank = ({ method, name }) => (method === 'GET' ? 0 : method !== 'DELETE' ? 1 : name === 'deleteTeam' ? 3 : 2);
  for (const request of requests.toSorted((a, b) => rank(a) - rank(b))) {
    const { status } = await (request.access === 'reserved' ? asAdmin(request) : send(request, tokens.owner));
    // A conflict is an answer about the thing itself, which was therefore reached.
    if (status < 300 || status === 409) worked.add(request.name);
  }
  expect(requests.map(({ name }) => name).filter((name) => !worked.has(name))).toEqual([]);
});
