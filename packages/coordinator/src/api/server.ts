import type { Ledger } from '@spotbatch/ledger';
import { ERROR_STATUS, LIMITS, SpotbatchError } from '@spotbatch/protocol';
import { type Checks, readiness } from '@spotbatch/runtime';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { serveDashboard } from '../dashboard.ts';
import { type MetricsAccess, serveMetrics } from '../metrics/serve.ts';
import { readBodies } from './bodies.ts';
import { mount, type RequestChecks } from './mount.ts';
import { openApiDocument } from './openapi.ts';
import type { RouteParts } from './route.ts';
import { ROUTES } from './routes/index.ts';
import type { Certificate } from './tls.ts';

const HEADERS_MS = 10_000;

export interface ServerSettings extends RequestChecks {
  checks: Checks;
  metricsAccess: MetricsAccess;
  certificate: Certificate | undefined;
}

function explain(error: FastifyError, ledger: Ledger): SpotbatchError {
  if (error instanceof SpotbatchError) return error;
  if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
    return new SpotbatchError('invalid_input', 'Send the body as JSON, with "Content-Type: application/json".');
  }
  const isCallersFault = error.statusCode !== undefined && error.statusCode < 500;
  return isCallersFault ? new SpotbatchError('invalid_input', error.message) : ledger.explain(error);
}

export function createServer(parts: RouteParts, settings: ServerSettings): FastifyInstance {
  const { checks, certificate, requestTimeoutMs } = settings;
  function refuse(thrown: FastifyError, request: FastifyRequest, reply: FastifyReply) {
    const error = explain(thrown, parts.ledger);
    if (error.code === 'internal')
      parts.log.error({ route: request.routeOptions.url, stack: thrown.stack }, 'a request failed');
    if (error.code === 'rate_limited') reply.header('retry-after', '1');
    if (error.code === 'unauthorized') reply.header('www-authenticate', 'Bearer');
    // Closing on a client that is still sending would lose it the answer. The request's time limit still holds.
    reply.removeHeader('connection');
    return reply.code(ERROR_STATUS[error.code]).type('application/json').send(error.toJSON());
  }

  const headersTimeout = Math.min(HEADERS_MS, requestTimeoutMs);
  const limits = { headersTimeout, requestTimeout: requestTimeoutMs, connectionsCheckingInterval: headersTimeout >> 2 };
  const server = Fastify({
    ...(certificate ? { https: { ...certificate, ...limits, handshakeTimeout: headersTimeout } } : { http: limits }),
    requestTimeout: requestTimeoutMs,
    routerOptions: { maxParamLength: 600 },
    frameworkErrors: refuse,
  });
  server.server.maxConnections = LIMITS.connections;
  readBodies(server);
  server.setErrorHandler(refuse);
  server.setNotFoundHandler((request) => {
    throw new SpotbatchError('not_found', `There is no route ${request.method} ${request.url.split('?')[0]}.`);
  });

  serveMetrics(server, parts.ledger, checks, settings.metricsAccess);
  server.get('/healthz', async () => ({ alive: true }));
  server.get('/readyz', async (_, reply) => {
    const state = await readiness(checks);
    return reply.code(state.ready ? 200 : 503).send(state);
  });
  let document: string | undefined;
  server.get('/v1/openapi.json', async (_, reply) => {
    document ??= JSON.stringify(openApiDocument());
    return reply.type('application/json').send(document);
  });
  serveDashboard(server);
  mount(server, ROUTES, parts, settings);
  return server;
}
