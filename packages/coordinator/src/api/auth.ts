import type { Ledger } from '@spotbatch/ledger';
import { DEFAULT_TEAM, SpotbatchError } from '@spotbatch/protocol';
import { digestOf, presentedDigest } from '@spotbatch/runtime';
import type { Caller } from './access.ts';

/** What every team's token starts with, so that scanners for leaked secrets can find it. */
export const TOKEN_PREFIX = 'sbt_';

export interface TokenSettings {
  token?: string | undefined;
  adminToken?: string | undefined;
}

/** The callers whose tokens are settings, by digest. */
export function callersFromSettings({ token, adminToken }: TokenSettings): Map<string, Caller> {
  const callers = new Map<string, Caller>();
  const add = (secret: string | undefined, name: string, team: string | null, access: Caller['access']) => {
    if (secret?.trim()) callers.set(digestOf(secret), { id: name, name, team, access });
  };
  add(token, 'SPOTBATCH_TOKEN', DEFAULT_TEAM, adminToken?.trim() ? 'submit' : 'operate');
  add(adminToken, 'SPOTBATCH_ADMIN_TOKEN', null, 'admin');
  if (callers.size > 0) return callers;
  throw new SpotbatchError(
    'bad_setting',
    'The coordinator needs a token. Set SPOTBATCH_TOKEN, or SPOTBATCH_ADMIN_TOKEN to have teams, to a long random ' +
      'text, such as that of `openssl rand -hex 32`.',
  );
}

export type Authenticate = (header: string | undefined) => Promise<Caller>;

/** Returns the check for a request's `Authorization` header. */
export function authenticator(fromSettings: Map<string, Caller>, ledger: Ledger): Authenticate {
  return async (header) => {
    const digest = presentedDigest(header);
    const caller = fromSettings.get(digest);
    if (caller) return caller;
    const found = header?.includes(TOKEN_PREFIX) ? await ledger.teams.tokens.find(digest) : undefined;
    if (!found) {
      const message = 'The token is not valid: it is wrong, revoked or expired. Check SPOTBATCH_TOKEN.';
      throw new SpotbatchError('unauthorized', message);
    }
    const { id, name, team, role } = found.token;
    return { id, name, team, access: role === 'viewer' ? 'view' : 'submit', rules: found.rules };
  };
}
