import { createHash } from 'node:crypto';
import { SpotbatchError } from '@spotbatch/protocol/errors';

/**
 * A token's SHA-256. Tokens are compared and stored only as digests, so the time that a comparison takes reveals
 * nothing of a token.
 */
export const digestOf = (token: string): string => createHash('sha256').update(token.trim()).digest('hex');

/** The digest of the token in an `Authorization` header. */
export function presentedDigest(header: string | undefined): string {
  const token = /^Bearer +(.+)$/i.exec(header ?? '')?.[1];
  if (!token) throw new SpotbatchError('unauthorized', 'This needs a token. Send "Authorization: Bearer TOKEN".');
  return digestOf(token);
}
