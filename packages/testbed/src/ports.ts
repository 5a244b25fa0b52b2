import { randomInt } from 'node:crypto';
import { createServer, type Server } from 'node:net';

// Below the range from which Linux and macOS number outgoing connections and `listen(0)`.
const FIRST_PORT = 20_000;
const PAIRS = 6000;

function tryListen(port: number): Promise<Server | undefined> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server.once('error', () => resolve(undefined)).listen(port, '127.0.0.1', () => resolve(server));
  });
}

/**
 * A loopback port that no other caller, in any process, is given while this process lives, so a server can be stopped
 * and started on it again. The claim is a socket on the next port up: taken atomically, and released by any death.
 */
export async function freePort(): Promise<number> {
  for (let tries = 0; tries < PAIRS; tries++) {
    const port = FIRST_PORT + 2 * randomInt(PAIRS);
    const probe = (await tryListen(port + 1)) && (await tryListen(port));
    if (probe) return new Promise((resolve) => probe.close(() => resolve(port)));
  }
  throw new Error(`No free loopback port from ${FIRST_PORT} to ${FIRST_PORT + 2 * PAIRS}.`);
}
