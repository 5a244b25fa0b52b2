import type { Readable } from 'node:stream';
import type { JobRef, Ledger } from '@spotbatch/ledger';
import { jobId, type TeamRules } from '@spotbatch/protocol';
import type { Logger } from '@spotbatch/runtime';
import type { ScheduleRequests } from '@spotbatch/workflows';
import { z } from 'zod';
import type { EndWatch } from '../end-watch.ts';
import type { Stores } from '../stores.ts';
import type { TeamEraser } from '../teams/team-eraser.ts';
import type { Access, Caller } from './access.ts';

/** What handlers work with. */
export interface RouteParts {
  ledger: Ledger;
  schedules: ScheduleRequests;
  ends: EndWatch;
  stores: Stores;
  teamEraser: TeamEraser;
  log: Logger;
}

/** A body or an answer of one JSON value a line. Handlers get it, and give it, as text. */
export interface Lines {
  line: z.ZodType;
}

/** An answer that is binary. Handlers give it as a stream. */
export const BYTES = { mediaType: 'application/octet-stream' } as const;
export type Bytes = typeof BYTES;

/** For each `:name` in the path: what errors call it, and its rule. */
type Params = Record<string, readonly [subject: string, rule: z.ZodType]>;

/** A request that has been authorised and validated. */
export interface Call<Path = Record<string, unknown>, Query = unknown, Body = unknown> {
  caller: Caller;
  /** The team that it acts in. Everything that a handler reads or writes belongs to this team. */
  team: string;
  /** For lists: `team`, or undefined for all teams, when the admin has named none. */
  scope: string | undefined;
  /** The rules of `team`. A route that stores work for later passes them to `checkTask`. */
  rules(): Promise<TeamRules>;
  params: Path;
  query: Query;
  body: Body;
  /** The `Idempotency-Key` header, which is the same on every try of one write. */
  key: string | undefined;
  /** Makes the answer a 201. */
  created(): void;
  isAbandoned(): boolean;
}

type Output<Rule> = Rule extends z.ZodType ? z.output<Rule> : Rule extends Lines ? unknown : undefined;
type Answer<Rule> = Rule extends z.ZodType ? z.output<Rule> : Rule extends Bytes ? Readable : AsyncIterable<string>;

interface Declaration<Path extends Params, Query, Body, Rule> {
  /** The operation's id in the OpenAPI document, and its action in the audit log. */
  name: string;
  summary: string;
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Under `/v1`. */
  path: string;
  access: Access;
  params?: Path;
  query?: Query;
  body?: Body;
  /** What errors call a body that is required. Without this it is the "request", and may be left out. */
  subject?: string;
  answer: Rule;
  /** Whether the handler may call `created`. */
  creates?: true;
  /**
   * Every method but GET goes into the audit log, with its path's values and the fields of its body that are listed
   * here, which must be small and no secret. `false` is for a call that changes nothing that anyone can see.
   */
  audit?: false | readonly string[];
}

export interface Route extends Declaration<Params, z.ZodType, z.ZodType | Lines, z.ZodType | Lines | Bytes> {
  handle(call: Call, parts: RouteParts): Promise<unknown>;
}

/** Declares a route, and gives its handler the types of its schemas. */
export function route<
  Rule extends z.ZodType | Lines | Bytes,
  Path extends Params = Record<never, never>,
  Query extends z.ZodType | undefined = undefined,
  Body extends z.ZodType | Lines | undefined = undefined,
>(
  declared: Declaration<Path, Query, Body, Rule> & {
    handle(
      call: Call<{ [Name in keyof Path]: z.output<Path[Name][1]> }, Output<Query>, Output<Body>>,
      parts: RouteParts,
    ): Promise<Answer<Rule>>;
  },
): Route {
  return declared as unknown as Route;
}

export const isLines = (rule: z.ZodType | Lines | Bytes | undefined): rule is Lines =>
  rule !== undefined && 'line' in rule;

export const isBytes = (rule: unknown): rule is Bytes => rule === BYTES;

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable().describe('The cursor of the following page.') });

export const nothing = z.object({});

export const JOB = { id: ['job id', jobId] } as const;

/** The job that the path names, among those of the call's team. */
export const jobOf = (call: Call<{ id: string }>): JobRef => ({ team: call.team, id: call.params.id });
