import type { Ledger } from '@spotbatch/ledger';
import { ERROR_STATUS, formatBytes, LIMITS, messageOf, SpotbatchError } from '@spotbatch/protocol';
import { type Checks, type Logger, readiness } from '@spotbatch/runtime';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { serveDashboard } from '../dashboard.ts';
import type { Authenticate } from './auth.ts';
import { mount } from './mount.ts';
import { openApiDocument } from './openapi.ts';
import type { RouteParts } from './route.ts';
import { ROUTES } from './routes/index.ts';

export interface ServerParts extends RouteParts {
  authenticate: Authenticate;
  checks: Checks;
  log: Logger;
}

function explain(error: FastifyError, ledger: Ledger): SpotbatchError {
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    const message = `The request is over ${formatBytes(LIMITS.requestBytes)}. Send many items as an upload, as the SDK does.`;
    return new SpotbatchError('too_large', message);
  }
  if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
    return new SpotbatchError('invalid_input', 'Send the body as JSON, with "Content-Type: application/json".');
  }
  const isCallersFault = error.statusCode !== undefined && error.statusCode < 500;
  return isCallersFault ? new SpotbatchError('invalid_input', error.message) : ledger.explain(error);
}

function readBodies(server: FastifyInstance): void {
  server.removeAllContentTypeParsers();
  // Users' items may have any key, `__proto__` too. They are only ever turned back into JSON, never merged.
  server.addContentTypeParser('application/json', { parseAs: 'string' }, async (_: unknown, body: string) => {
    try {
      return body === '' ? undefined : JSON.parse(body);
    } catch (error) {
      throw new SpotbatchError('invalid_input', `The body is not JSON: ${messageOf(error)}.`);
    }
  });
  server.addContentTypeParser('application/x-ndjson', { parseAs: 'string' }, async (_: unknown, body: string) => body);
}

export function createServer({ authenticate, checks, log, ...parts }: ServerParts): FastifyInstance {
  function refuse(thrown: FastifyError, request: FastifyRequest, reply: FastifyReply) {
    const error = explain(thrown, parts.ledger);
    if (error.code === 'internal')
      log.error({ route: request.routeOptions.url, stack: thrown.stack }, 'a request failed');
    return reply.code(ERROR_STATUS[error.code]).type('application/json').send(error.toJSON());
  }

  const server = Fastify({
    bodyLimit: LIMITS.requestBytes,
    requestTimeout: 60_000,
    routerOptions: { maxParamLength: 600 },
    frameworkErrors: refuse,
  });
  readBodies(server);
  server.setErrorHandler(refuse);
  server.setNotFoundHandler((request) => {
    throw new SpotbatchError('not_found', `There is no route ${request.method} ${request.url.split('?')[0]}.`);
  });

  server.get('/healthz', async () => ({ alive: true }));
  server.get('/readyz', async (_, reply) => {
    const state = await readiness(checks);
    return reply.code(state.ready ? 200 : 503).send(state);
  });
  server.get('/v1/openapi.json', async () => openApiDocument());
  serveDashboard(server);
  mount(server, ROUTES, parts, authenticate, log);
  return server;
}
