import { randomBytes } from 'node:crypto';
import { isoOf, isoOrNull } from '@spotbatch/calendar';
import type { TeamRules, TokenStatus } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Connection } from '../redis/connection.ts';
import { DEFAULT_TEAM, noSuchTeam, parseRules, TEAMS_KEY } from './rules.ts';

const SALT_LASTS_MS = 300_000;

export type TokenToStore = Pick<TokenStatus, 'id' | 'team' | 'name' | 'role'> & {
  digest: string;
  lifeMs: number | undefined;
};

function statusOf(team: string, text: string): TokenStatus {
  const { id, name, role, createdAt, expiresAt = 0, revokedAt = 0 } = JSON.parse(text);
  const times = { expiresAt: isoOrNull(expiresAt), revokedAt: isoOrNull(revokedAt) };
  return { id, team, name, role, createdAt: isoOf(createdAt), ...times };
}

/** Teams' tokens. The ledger only ever sees their digests. */
export class Tokens {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Never cached, so that a revocation holds on every coordinator from the next request on. */
  async find(digest: string): Promise<{ token: TokenStatus; rules: TeamRules } | undefined> {
    const [team, token, rules = ''] = await this.#connection.run<string[]>('token-find', TEAMS_KEY, [digest]);
    return team && token ? { token: statusOf(team, token), rules: parseRules(team, rules) } : undefined;
  }

  /** Random text that stays the same for one id for a few minutes, and is then forgotten. */
  async salt(id: string): Promise<string> {
    const [key, fresh] = [`${TEAMS_KEY}:salt:${id}`, randomBytes(32).toString('hex')];
    return (await this.#connection.client.set(key, fresh, 'PX', SALT_LASTS_MS, 'NX', 'GET')) ?? fresh;
  }

  async create({ team, lifeMs, ...token }: TokenToStore): Promise<TokenStatus> {
    const args = [team, JSON.stringify(token), lifeMs ?? '', LIMITS.tokens, Number(team !== DEFAULT_TEAM)];
    const [reply, stored = ''] = await this.#connection.durably(TEAMS_KEY, () =>
      this.#connection.run<string[]>('token-create', TEAMS_KEY, args),
    );
    if (reply === 'missing') throw noSuchTeam(team);
    if (reply === 'too_many') {
      throw new SpotbatchError('too_large', `A team can have at most ${LIMITS.tokens} tokens. Revoke one first.`);
    }
    if (JSON.parse(stored).digest === token.digest) return statusOf(team, stored);
    throw new SpotbatchError('conflict', `This Idempotency-Key made token ${token.id} earlier. Use a new key.`);
  }

  async revoke(team: string, id: string): Promise<TokenStatus> {
    const stored = await this.#connection.durably(TEAMS_KEY, () =>
      this.#connection.run<string | null>('token-revoke', TEAMS_KEY, [team, id]),
    );
    if (stored) return statusOf(team, stored);
    throw new SpotbatchError('not_found', `Team "${team}" has no token "${id}". Give its id, not its name.`);
  }

  /** Oldest first, the revoked too. */
  async list(team: string): Promise<TokenStatus[]> {
    const stored = await this.#connection.client.hvals(`${TEAMS_KEY}:tokens:${team}`);
    return stored.map((text) => statusOf(team, text)).sort((a, b) => (a.createdAt < b.createdAt ? -1 : 1));
  }
}
