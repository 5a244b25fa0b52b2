import { readFile } from 'node:fs/promises';
import type { Server } from 'node:https';
import { createSecureContext } from 'node:tls';
import { messageOf, SpotbatchError } from '@spotbatch/protocol';

export interface TlsSettings {
  /** The paths of PEM files. */
  tlsCert?: string | undefined;
  tlsKey?: string | undefined;
}

export interface Certificate {
  cert: string;
  key: string;
}

/** Undefined where neither file is named. */
export async function readCertificate({ tlsCert, tlsKey }: TlsSettings): Promise<Certificate | undefined> {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) throw new SpotbatchError('bad_setting', 'HTTPS needs both --tls-cert and --tls-key.');
  try {
    const [cert, key] = await Promise.all([readFile(tlsCert, 'utf8'), readFile(tlsKey, 'utf8')]);
    if (!cert || !key) throw new Error('a file is empty');
    createSecureContext({ cert, key });
    return { cert, key };
  } catch (error) {
    // A key that was given in place of its path must not reach the log.
    const cause = (error as NodeJS.ErrnoException).syscall ? (error as NodeJS.ErrnoException).code : messageOf(error);
    const remedy = 'Give the paths of a PEM certificate chain and of its unencrypted key.';
    throw new SpotbatchError('bad_setting', `Cannot use --tls-cert and --tls-key (${cause}). ${remedy}`);
  }
}

/** Returns a pass that takes up a renewed certificate. While the files are unfit, the old one stays. */
export function certificateRenewal(server: Server, settings: TlsSettings, first: Certificate): () => Promise<void> {
  let current = first;
  return async () => {
    const latest = (await readCertificate(settings)) ?? current;
    if (latest.cert !== current.cert) server.setSecureContext(latest);
    current = latest;
  };
}
