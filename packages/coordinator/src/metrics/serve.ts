import type { Ledger } from '@spotbatch/ledger';
import { type Checks, checkMetricsReader } from '@spotbatch/runtime';
import type { FastifyInstance } from 'fastify';
import { gatherTotals } from './totals.ts';
import { gatherWork } from './work.ts';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];

export interface MetricsAccess {
  /** The address that the coordinator listens on. */
  host: string;
  token: string | undefined;
}

async function openMetrics(ledger: Ledger, checks: Checks) {
  const metrics = new (await import('@spotbatch/runtime/metrics')).Metrics('coordinator', checks);
  gatherWork(metrics, ledger);
  gatherTotals(metrics, ledger);
  return {
    metrics,
    count: metrics.counter('http_requests_total', 'Requests that were answered.', ['route', 'status']),
    time: metrics.histogram('http_request_seconds', 'How long answers took, less long polls.', ['route'], SECONDS),
  };
}

/** Serves `/metrics`. Nothing is loaded or counted before the first scrape, and then by route, never by path. */
export function serveMetrics(
  server: FastifyInstance,
  ledger: Ledger,
  checks: Checks,
  { host, token }: MetricsAccess,
): void {
  let opening: ReturnType<typeof openMetrics> | undefined;
  let opened: Awaited<typeof opening>;
  server.addHook('onResponse', ({ method, routeOptions, query }, reply, done) => {
    done();
    if (!opened) return;
    const route = routeOptions.url ? `${method} ${routeOptions.url}` : 'none';
    opened.count({ route, status: String(reply.statusCode) });
    if (!Number((query as { waitMs?: string } | undefined)?.waitMs)) opened.time({ route }, reply.elapsedTime / 1000);
  });
  server.get('/metrics', async (request, reply) => {
    checkMetricsReader(request.raw, host, token);
    opening ??= openMetrics(ledger, checks);
    opened = await opening;
    return reply.type(opened.metrics.contentType).send(await opened.metrics.text());
  });
}
