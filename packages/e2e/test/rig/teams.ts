import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Spotbatch } from '@spotbatch/sdk';
import { until } from '@spotbatch/testbed';
import { beforeAll } from 'vitest';
import { useRig } from './rig.ts';

/** A rig with an admin token, and two coordinators that have it. `options` are theirs. */
export function useTeams(concurrency?: number, options = {}) {
  const rig = useRig(concurrency);
  const adminToken = randomUUID();
  const coordinators = [];
  let teams = 0;
  beforeAll(async () => {
    await rig.coordinator.kill();
    rig.system.env.SPOTBATCH_ADMIN_TOKEN = adminToken;
    coordinators.push(...(await Promise.all([rig.startCoordinator(options), rig.startCoordinator(options)])));
  });
  const clientOf = (token: string, at = 0, settings = {}) =>
    new Spotbatch({ url: coordinators[at].url, token, ...settings });

  return {
    rig,
    adminToken,
    coordinators,
    clientOf,
    admin: () => clientOf(adminToken),
    /** A new team that may submit every task unless its rules say otherwise, with a client of each coordinator. */
    async team(rules = {}, name = `team-${++teams}`) {
      await clientOf(adminToken).teams.set(name, { tasks: ['*'], ...rules });
      const made = await clientOf(adminToken).teams.createToken(name, { name: 'ci', role: 'submitter' });
      const clients = [clientOf(made.token, 0), clientOf(made.token, 1)];
      return { name, token: made.token, tokenId: made.id, client: clients[0], clients };
    },
  };
}

/** One plain request. `body` is sent as JSON, unless it is text. */
export async function call(url: string, token: string | undefined, method = 'GET', body?: unknown, headers = {}) {
  const response = await fetch(url, {
    method,
    body: typeof body === 'string' || body instanceof Buffer ? body : JSON.stringify(body),
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...headers,
    },
  });
  const text = await response.text();
  const json = response.headers.get('content-type')?.startsWith('application/json') ? JSON.parse(text) : undefined;
  return { status: response.status, headers: response.headers, text, json };
}

/** A server that receives webhooks. `answer` gives the status for a request, or nothing to leave it hanging. */
export async function startReceiver({ onTestFinished }, answer = (_request) => 204) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const received = { path: request.url, headers: request.headers, body, event: JSON.parse(body) };
    requests.push(received);
    const status = answer(received);
    if (status) response.writeHead(status, { location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    got: (type: string, check = (_event) => true) =>
      until(() => requests.find(({ event }) => event.type === type && check(event)), { what: `an event ${type}` }),
  };
}
