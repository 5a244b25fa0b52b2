import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

const SHORT_SLEEP_MS = 0.05;
const SLEEP_CELL = new Int32Array(new SharedArrayBuffer(4));

type Direction = 'requests' | 'replies';

export interface FaultProxy {
  port: number;
  /** The target's URL, with the proxy's port. */
  url: string;
  /** Connections open now. */
  readonly connections: number;
  /** Bytes of replies discarded so far. */
  readonly dropped: number;
  /** Resets every connection, and each new one. */
  cut(): void;
  /** Connections stay open and nothing passes. As with lost packets, what was sent arrives after `restore()`. */
  blackHole(): void;
  /** Adds this much to each round trip. */
  addLatency(ms: number): void;
  /** Requests arrive, and their replies are discarded. `restore()` resets the connections that lost one. */
  dropReplies(): void;
  /** Each connection passes this many more bytes one way, and then holds the rest. */
  stallAfter(bytes: number, direction?: Direction): void;
  /** Ends every fault. */
  restore(): void;
  /** Sends new connections to another server, as when a name in DNS moves. Open ones stay where they are. */
  retarget(url: string): void;
  stop(): Promise<void>;
}

interface Faults {
  isCut: boolean;
  dropsReplies: boolean;
  latencyMs: number;
  allowance: Record<Direction, number>;
}

const noFaults = (): Faults => ({
  isCut: false,
  dropsReplies: false,
  latencyMs: 0,
  allowance: { requests: Number.POSITIVE_INFINITY, replies: Number.POSITIVE_INFINITY },
});

/** One direction of one connection. */
class OneWayStream {
  /** A null chunk is the end of the stream, which must not overtake the data. */
  readonly #held: { chunk: Buffer | null; dueAt: number }[] = [];
  readonly #from: Socket;
  readonly #to: Socket;
  #allowance = 0;
  #isWaiting = false;

  constructor(from: Socket, to: Socket) {
    this.#from = from;
    this.#to = to.on('drain', () => this.#flush());
  }

  allow(bytes: number): void {
    this.#allowance = bytes;
    this.#flush();
  }

  send(chunk: Buffer | null, delayMs: number): void {
    this.#held.push({ chunk, dueAt: performance.now() + delayMs });
    this.#flush();
  }

  /**
   * Timers count whole milliseconds, which would turn a latency of 1 ms into anything up to 2. Short blocking sleeps
   * cover the rest.
   */
  #flushIn(ms: number): void {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    const wake = () => {
      if (ms < 2) Atomics.wait(SLEEP_CELL, 0, 0, SHORT_SLEEP_MS);
      this.#isWaiting = false;
      this.#flush();
    };
    if (ms < 2) setImmediate(wake);
    else setTimeout(wake, ms - 1);
  }

  #flush(): void {
    for (let next = this.#held[0]; next && this.#allowance > 0; next = this.#held[0]) {
      const earlyMs = next.dueAt - performance.now();
      if (earlyMs > 0) {
        this.#flushIn(earlyMs);
        break;
      }
      const passing = next.chunk?.subarray(0, this.#allowance);
      if (passing) this.#to.write(passing);
      else this.#to.end();
      this.#allowance -= passing?.length ?? 0;
      if (passing && next.chunk && passing.length < next.chunk.length) next.chunk = next.chunk.subarray(passing.length);
      else this.#held.shift();
    }
    // Reading goes on during a stall until a little has piled up, so that a client that gives up is noticed.
    if (this.#to.writableNeedDrain || this.#held.length > 256) this.#from.pause();
    else this.#from.resume();
  }
}

interface Link extends Record<Direction, OneWayStream> {
  lostReply: boolean;
  close(): void;
}

/** A TCP proxy in this process, in front of the loopback server at `target` (a URL with a port). */
export async function startProxy(target: string): Promise<FaultProxy> {
  let targetPort = Number(new URL(target).port);
  let faults = noFaults();
  let dropped = 0;
  const links = new Set<Link>();

  const allow = (link: Link, direction: Direction) => link[direction].allow(faults.allowance[direction]);
  const closeAll = () => {
    for (const link of links) link.close();
  };
  const stallAfter = (bytes: number, direction: Direction = 'replies') => {
    faults.allowance[direction] = bytes;
    for (const link of links) allow(link, direction);
  };

  const server = createServer({ noDelay: true, allowHalfOpen: true }, (client) => {
    if (faults.isCut) return void client.destroy();
    const upstream = connect({ host: '127.0.0.1', port: targetPort, noDelay: true, allowHalfOpen: true });
    const link: Link = {
      requests: new OneWayStream(client, upstream),
      replies: new OneWayStream(upstream, client),
      lostReply: false,
      close() {
        links.delete(link);
        client.destroy();
        upstream.destroy();
      },
    };
    links.add(link);
    allow(link, 'requests');
    allow(link, 'replies');
    client.on('data', (chunk: Buffer) => link.requests.send(chunk, 0));
    // Neither Redis's clients nor HTTP's read on after they have closed their side.
    client.on('end', link.close).on('error', link.close).on('close', link.close);
    upstream.on('data', (chunk: Buffer) => {
      if (!faults.dropsReplies) return link.replies.send(chunk, faults.latencyMs);
      link.lostReply = true;
      dropped += chunk.length;
    });
    upstream.on('end', () => link.replies.send(null, faults.latencyMs)).on('error', link.close);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  return {
    port,
    url: target.replace(/:\d+(?=$|[/?])/, `:${port}`),
    get connections() {
      return links.size;
    },
    get dropped() {
      return dropped;
    },
    cut() {
      faults.isCut = true;
      closeAll();
    },
    blackHole() {
      stallAfter(0, 'requests');
      stallAfter(0, 'replies');
    },
    addLatency(ms) {
      faults.latencyMs = ms;
    },
    dropReplies() {
      faults.dropsReplies = true;
    },
    stallAfter,
    restore() {
      faults = noFaults();
      for (const link of links) if (link.lostReply) link.close();
      stallAfter(Number.POSITIVE_INFINITY, 'requests');
      stallAfter(Number.POSITIVE_INFINITY, 'replies');
    },
    retarget(url) {
      targetPort = Number(new URL(url).port);
    },
    async stop() {
      closeAll();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
