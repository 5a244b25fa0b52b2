import { Readable } from 'node:stream';
import type { Ledger } from '@spotbatch/ledger';
import { DEFAULT_TEAM, plainName, SpotbatchError, validate } from '@spotbatch/protocol';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { authorise, type Caller } from './access.ts';
import { audited } from './audit.ts';
import type { Authenticate } from './auth.ts';
import type { CountRequest } from './rate.ts';
import { type Call, isBytes, isLines, type Route, type RouteParts } from './route.ts';

/** A request whose body or answer took longer than this goes on only if its token still works. */
const RECHECK_AFTER_MS = 250;

/** What a request must pass before it reaches its handler. */
export interface RequestChecks {
  authenticate: Authenticate;
  count: CountRequest;
  /** How long a client may take to send a request, and may leave an answer unread. */
  requestTimeoutMs: number;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
    authenticatedAt: number;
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

/** The team that the caller is bound to, or that the admin names. */
async function scopeOf({ caller, headers }: FastifyRequest, ledger: Ledger): Promise<string | undefined> {
  const header = headers['spotbatch-team'];
  if (!header || header === caller.team) return caller.team ?? undefined;
  if (caller.team === null)
    return (await ledger.teams.rules(validate(plainName, header, 'Spotbatch-Team header'))).name;
  throw new SpotbatchError('forbidden', `This token is of team "${caller.team}". Only the admin can act in another.`);
}

async function readCall(route: Route, request: FastifyRequest, reply: FastifyReply, ledger: Ledger): Promise<Call> {
  const scope = await scopeOf(request, ledger);
  const team = scope ?? DEFAULT_TEAM;
  const params: Record<string, unknown> = {};
  for (const [name, [subject, rule]] of Object.entries(route.params ?? {})) {
    params[name] = validate(rule, (request.params as Record<string, string>)[name], subject);
  }
  const { caller } = request;
  return {
    caller,
    team,
    scope,
    rules: async () => caller.rules ?? ledger.teams.rules(team),
    params,
    query: route.query && validate(route.query, request.query, 'query'),
    body: readBody(route, request.body),
    key: idempotencyKey(request),
    created: () => void reply.code(201),
    isAbandoned: () => reply.raw.destroyed,
  };
}

/** Serves the routes. Every request takes the same way: authenticate, count, authorise, validate, handle. */
export function mount(
  server: FastifyInstance,
  routes: readonly Route[],
  parts: RouteParts,
  { authenticate, count, requestTimeoutMs }: RequestChecks,
): void {
  server.decorateRequest('caller');
  server.decorateRequest('authenticatedAt', 0);
  for (const route of routes) {
    server.route({
      method: route.method,
      url: `/v1${route.path}`,
      // Before the body is read, so that a stranger cannot make the coordinator hold one.
      async onRequest(request) {
        request.caller = await authenticate(request.headers.authorization);
        request.authenticatedAt = performance.now();
        count(request.caller);
        authorise(request.caller, route.access);
      },
      async handler(request, reply) {
        async function recheck(): Promise<void> {
          if (performance.now() - request.authenticatedAt <= RECHECK_AFTER_MS) return;
          request.caller = await authenticate(request.headers.authorization);
          request.authenticatedAt = performance.now();
        }
        await recheck();
        const call = await readCall(route, request, reply, parts.ledger);
        const act = () => route.handle(call, parts);
        const isRead = route.method === 'GET';
        const answer = await (isRead || route.audit === false ? act() : audited(route, call, parts, act));
        if (isRead) await recheck();
        reply.raw.setTimeout(requestTimeoutMs);
        if (isBytes(route.answer)) return reply.type(route.answer.mediaType).send(answer);
        if (!isLines(route.answer)) return answer;
        const lines = Readable.from(answer as AsyncIterable<string>, { objectMode: false });
        return reply.type('application/x-ndjson; charset=utf-8').send(lines);
      },
    });
  }
}
