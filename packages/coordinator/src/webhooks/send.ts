import http from 'node:http';
import https from 'node:https';
import type { Delivery } from '@spotbatch/ledger';

export const SEND_TIMEOUT_MS = 10_000;

/**
 * Posts an event, signed as Standard Webhooks describes. Returns why it was not taken, in words that hold nothing of
 * the address or of the answer. A redirect is a failure, so that no receiver can send the coordinator elsewhere.
 */
export async function send(
  { url, secret, id, body }: Pick<Delivery, 'url' | 'secret' | 'id' | 'body'>,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const { Webhook } = await import('standardwebhooks');
  const now = new Date();
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'spotbatch',
    'webhook-id': id,
    'webhook-timestamp': Math.floor(now.getTime() / 1000),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
  return new Promise((resolve) => {
    const request = (url.startsWith('https:') ? https : http).request(url, { method: 'POST', headers, signal });
    const timer = setTimeout(() => {
      resolve(`no answer within ${SEND_TIMEOUT_MS / 1000} s`);
      request.destroy();
    }, SEND_TIMEOUT_MS).unref();
    request
      .on('response', (response) => {
        const status = response.resume().statusCode ?? 0;
        resolve(status >= 200 && status < 300 ? undefined : `HTTP ${status}`);
      })
      .on('error', (error: NodeJS.ErrnoException) => resolve(error.code ?? 'the connection failed'))
      .on('close', () => clearTimeout(timer))
      .end(body);
  });
}
