import { createHash, timingSafeEqual } from 'node:crypto';
import { SpotbatchError } from '@spotbatch/protocol';
import type { Caller } from './access.ts';

const digest = (token: string): Buffer => createHash('sha256').update(token).digest();

/** Returns the check for a request's `Authorization` header. */
export function authenticator(tokens: (string | undefined)[]): (header: string | undefined) => Caller {
  const known = tokens.flatMap((token) => (token?.trim() ? [digest(token.trim())] : []));
  if (known.length === 0) {
    throw new SpotbatchError(
      'bad_setting',
      'The coordinator needs a token. Set SPOTBATCH_TOKEN to a long random text, such as that of `openssl rand -hex 32`.',
    );
  }
  return (header) => {
    const token = /^Bearer +(.+)$/i.exec(header ?? '')?.[1];
    if (!token) throw new SpotbatchError('unauthorized', 'This needs a token. Send "Authorization: Bearer TOKEN".');
    const given = digest(token);
    if (known.some((one) => timingSafeEqual(one, given)))
      return { id: 'SPOTBATCH_TOKEN', name: 'SPOTBATCH_TOKEN', team: 'default', access: 'operate' };
    throw new SpotbatchError('unauthorized', 'The token is not valid. Check SPOTBATCH_TOKEN.');
  };
}
