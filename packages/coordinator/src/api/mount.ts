import { Readable } from 'node:stream';
import { SpotbatchError, validate } from '@spotbatch/protocol';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { authorise, type Caller } from './access.ts';
import { type Call, isBytes, isLines, type Route, type RouteParts } from './route.ts';

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
  }
}

function idempotencyKey(request: FastifyRequest): string | undefined {
  const key = request.headers['idempotency-key'];
  if (key === undefined || (typeof key === 'string' && key.length <= 200)) return key || undefined;
  throw new SpotbatchError('invalid_input', 'The Idempotency-Key header must be at most 200 characters.');
}

function readBody({ body, subject }: Route, given: unknown): unknown {
  if (!body || isLines(body)) return body && given;
  return validate(body, subject ? given : (given ?? {}), subject ?? 'request');
}

function readCall(route: Route, request: FastifyRequest, reply: FastifyReply): Call {
  const params: Record<string, unknown> = {};
  for (const [name, [subject, rule]] of Object.entries(route.params ?? {})) {
    params[name] = validate(rule, (request.params as Record<string, string>)[name], subject);
  }
  const { caller } = request;
  return {
    caller,
    team: caller.team ?? 'default',
    scope: caller.team ?? undefined,
    params,
    query: route.query && validate(route.query, request.query, 'query'),
    body: readBody(route, request.body),
    key: idempotencyKey(request),
    created: () => void reply.code(201),
    isAbandoned: () => reply.raw.destroyed,
  };
}

/** Serves the routes. Every request takes the same way: authenticate, authorise, validate, handle. */
export function mount(
  server: FastifyInstance,
  routes: readonly Route[],
  parts: RouteParts,
  authenticate: (header: string | undefined) => Caller,
): void {
  server.decorateRequest('caller');
  for (const route of routes) {
    server.route({
      method: route.method,
      url: `/v1${route.path}`,
      // Before the body is read, so that a stranger cannot make the coordinator hold one.
      async onRequest(request) {
        request.caller = authenticate(request.headers.authorization);
        authorise(request.caller, route.access);
      },
      async handler(request, reply) {
        const answer = await route.handle(readCall(route, request, reply), parts);
        if (isBytes(route.answer)) return reply.type(route.answer.mediaType).send(answer);
        if (!isLines(route.answer)) return answer;
        const lines = Readable.from(answer as AsyncIterable<string>, { objectMode: false });
        return reply.type('application/x-ndjson; charset=utf-8').send(lines);
      },
    });
  }
}
