import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ERROR_STATUS, messageOf, SpotbatchError } from '@spotbatch/protocol/errors';
import { digestOf, presentedDigest } from './bearer.ts';
import { type Checks, cannotListen, readiness } from './health.ts';
import type { Metrics } from './metrics.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1|\[::1\](:\d+)?|(localhost|127(\.\d+){3}):\d+)$/;
const REQUEST_MS = 10_000;
const MOST_CONNECTIONS = 256;

export interface MetricsEndpoint {
  metrics: Metrics;
  /** SPOTBATCH_METRICS_TOKEN. */
  token?: string | undefined;
}

const PROXY_HEADERS = ['forwarded', 'via', 'x-forwarded-for', 'x-forwarded-host', 'x-forwarded-proto', 'x-real-ip'];

/**
 * Throws unless this request may read the metrics. Their labels name teams' tasks and schedules, so without a token the
 * metrics are served only where no other machine can connect.
 */
export function checkMetricsReader(request: IncomingMessage, host: string, token: string | undefined): void {
  if (token?.trim()) {
    if (presentedDigest(request.headers.authorization) === digestOf(token)) return;
    throw new SpotbatchError('unauthorized', 'The token is not valid. Check SPOTBATCH_METRICS_TOKEN.');
  }
  // A web page can point its own name at loopback, but cannot hide that name.
  // With its default settings nginx adds no header and names the upstream as the host, but it speaks HTTP/1.0.
  const isProxied = PROXY_HEADERS.some((name) => name in request.headers) || request.httpVersion === '1.0';
  if (LOOPBACK.test(host) && LOOPBACK.test(request.headers.host ?? '') && !isProxied) return;
  const remedy = 'Set SPOTBATCH_METRICS_TOKEN for this service, and send it as a bearer token.';
  throw new SpotbatchError('forbidden', `Beyond loopback, metrics are served only with a token. ${remedy}`);
}

/** Serves `/healthz`, `/readyz` and `/metrics` for a service that has no API. */
export async function serveProbes(
  host: string,
  port: number,
  checks: Checks,
  endpoint?: MetricsEndpoint,
): Promise<{ port: number; close(): void }> {
  const json = (status: number, body: object) => ({ status, type: 'application/json', text: JSON.stringify(body) });

  async function answer(request: IncomingMessage) {
    const [path] = (request.url ?? '').split('?');
    if (path === '/healthz') return json(200, { alive: true });
    if (path === '/readyz') {
      const state = await readiness(checks);
      return json(state.ready ? 200 : 503, state);
    }
    if (path !== '/metrics' || !endpoint) throw new SpotbatchError('not_found', 'Try /healthz, /readyz or /metrics.');
    checkMetricsReader(request, host, endpoint.token);
    return { status: 200, type: endpoint.metrics.contentType, text: await endpoint.metrics.text() };
  }

  const server = createServer({ requestTimeout: REQUEST_MS, headersTimeout: REQUEST_MS }, async (request, response) => {
    const { status, type, text } = await answer(request).catch((thrown) => {
      const error = thrown instanceof SpotbatchError ? thrown : new SpotbatchError('internal', messageOf(thrown));
      return json(ERROR_STATUS[error.code], error);
    });
    response.writeHead(status, { 'content-type': type }).end(text);
  });
  server.maxConnections = MOST_CONNECTIONS;
  await once(server.setTimeout(REQUEST_MS).listen(port, host), 'listening').catch((error) => {
    throw cannotListen(host, port, error);
  });
  return {
    port: (server.address() as AddressInfo).port,
    close: () => server.close().closeAllConnections(),
  };
}
