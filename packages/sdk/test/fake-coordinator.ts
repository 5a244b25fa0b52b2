import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { Spotbatch } from '../src/index.ts';

/** A server on loopback that answers as the test says: in the ways that a sound coordinator never would. */
export async function fakeCoordinator(answer, options = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const seen = { method, url, headers, body: await text(request), number: requests.length + 1 };
    requests.push(seen);
    const json = await answer(seen, response);
    if (json?.constructor === Object) response.end(JSON.stringify(json));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { requests, url, client: new Spotbatch({ url, token: 'the-token', ...options }) };
}

export function refuse(response, status: number, code: string) {
  response.statusCode = status;
  return { error: { code, message: `Refused: ${code}`, problems: [{ field: 'width', message: 'is wrong' }] } };
}

export async function all(source) {
  const values = [];
  for await (const value of source) values.push(value);
  return values;
}
