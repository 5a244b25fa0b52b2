import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';

/** A Redis client that lasts until the test ends. */
export function connect(url: string) {
  const client = new Redis(url).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return client;
}
