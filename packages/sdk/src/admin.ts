import type {
  AuditEntry,
  NewToken,
  Page,
  TeamSpec,
  TeamStatus,
  TokenSpec,
  TokenStatus,
  WebhookSpec,
  WebhookStatus,
  WebhookTrial,
  WebhookWithSecret,
} from '@spotbatch/protocol';
import { Calls } from './calls.ts';
import { route } from './route.ts';
import type { CallOptions } from './settings.ts';

export interface AuditFilter {
  /** The id or name of a job, schedule, token, webhook or team. */
  target?: string | undefined;
  /** The size of a page: 50 by default, 500 at most. */
  limit?: number | undefined;
  /** The `next` of the previous page. */
  cursor?: string | null | undefined;
}

/** Teams and their tokens: `client.teams`. All but `list` need the admin token. */
export class Teams extends Calls {
  /** The token's own team, or all for the admin. */
  list(options?: CallOptions): Promise<TeamStatus[]> {
    return this.items(route`/teams`, options);
  }

  /** Creates the team, or changes the rules that are given. */
  async set(team: string, spec: TeamSpec = {}, options?: CallOptions): Promise<TeamStatus> {
    return this.send({ method: 'PUT', path: route`/teams/${team}`, body: JSON.stringify(spec) }, options);
  }

  async delete(team: string, options?: CallOptions): Promise<void> {
    await this.send({ method: 'DELETE', path: route`/teams/${team}` }, options);
  }

  /** Creates a token for a team. The answer is the only place where the token is shown. */
  async createToken(team: string, spec: TokenSpec, options?: CallOptions): Promise<NewToken> {
    return this.send({ method: 'POST', path: route`/teams/${team}/tokens`, body: JSON.stringify(spec) }, options);
  }

  async tokens(team: string, options?: CallOptions): Promise<TokenStatus[]> {
    return this.items(route`/teams/${team}/tokens`, options);
  }

  async revokeToken(team: string, id: string, options?: CallOptions): Promise<TokenStatus> {
    return this.send({ method: 'DELETE', path: route`/teams/${team}/tokens/${id}` }, options);
  }
}

/** Where events are sent: `client.webhooks`. These need the admin token. */
export class Webhooks extends Calls {
  list(options?: CallOptions): Promise<WebhookStatus[]> {
    return this.items(route`/webhooks`, options);
  }

  /** Creates or replaces a webhook. It keeps its secret, and the events that wait for it. */
  async set(name: string, spec: WebhookSpec, options?: CallOptions): Promise<WebhookWithSecret> {
    return this.send({ method: 'PUT', path: route`/webhooks/${name}`, body: JSON.stringify(spec) }, options);
  }

  async delete(name: string, options?: CallOptions): Promise<void> {
    await this.send({ method: 'DELETE', path: route`/webhooks/${name}` }, options);
  }

  /** Sends the webhook an event of the type `test`, once, and says how that went. */
  async test(name: string, options?: CallOptions): Promise<WebhookTrial> {
    return this.send({ method: 'POST', path: route`/webhooks/${name}/test` }, options);
  }
}

/** Who changed what: `client.audit`. */
export class Audit extends Calls {
  /** One page of the audit log, newest first. */
  list(filter: AuditFilter = {}, options?: CallOptions): Promise<Page<AuditEntry>> {
    return this.send({ method: 'GET', path: route`/audit`, query: { ...filter } }, options);
  }
}
