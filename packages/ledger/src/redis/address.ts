import { SpotbatchError } from '@spotbatch/protocol/errors';
import { Cluster, type NatMap, Redis, type RedisOptions } from 'ioredis';

export type Client = Redis | Cluster;

/** Where Redis is. `shown` has no credentials, and is the only form that may reach a message or a log. */
export interface Address {
  shown: string;
  open(options: RedisOptions): Client;
}

const FORM = /^redis(s?)(?:\+(cluster|sentinel))?:\/\/(.*@)?([^/?]+)(.*)$/;

function refuse(why: string): never {
  throw new SpotbatchError(
    'bad_setting',
    `SPOTBATCH_REDIS_URL ${why}. Use redis://[USER:PASSWORD@]HOST:PORT[/DB], redis+cluster://HOST:PORT,HOST:PORT, ` +
      'redis+sentinel://HOST:PORT,HOST:PORT/MASTER[/DB] or unix:///PATH; rediss in place of redis for TLS. ' +
      'Percent-encode a password that holds marks.',
  );
}

function parseUrl(text: string): URL & { credentials: { username?: string; password?: string } } {
  try {
    const url = new URL(text);
    const username = decodeURIComponent(url.username);
    const password = decodeURIComponent(url.password) || url.searchParams.get('password');
    return Object.assign(url, { credentials: { ...(username && { username }), ...(password && { password }) } });
  } catch {
    // The cause would carry the URL, password and all.
    return refuse('is not a valid URL');
  }
}

/** Sentinel and Cluster announce the addresses that they know. `nat=ANNOUNCED=REACHED` says where one is from here. */
function parseNat(entries: string[]): NatMap {
  const pairs = entries.map((entry) => {
    const [, announced, host, port] =
      /^(.+:\d+)=(.+):(\d+)$/.exec(entry) ?? refuse('has a nat that is not HOST:PORT=HOST:PORT');
    return [announced, { host, port: Number(port) }];
  });
  return Object.fromEntries(pairs);
}

export function parseAddress(text: string, retryStrategy: (times: number) => number): Address {
  if (text.startsWith('unix:')) {
    const { pathname, credentials } = parseUrl(text);
    const path = decodeURIComponent(pathname);
    return { shown: path, open: (options) => new Redis({ ...options, ...credentials, retryStrategy, path }) };
  }
  const [, secure, kind, login = '', hosts = '', rest] = FORM.exec(text) ?? refuse('is not a Redis URL');
  const urls = hosts.split(',').map((host) => parseUrl(`redis://${login}${host}${rest}`));
  const nodes = urls.map((url) => ({
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port || (kind === 'sentinel' ? 26379 : 6379)),
  }));
  const { credentials, pathname, searchParams } = urls[0] as (typeof urls)[number];
  const path = pathname.split('/').filter(Boolean);
  const name = kind === 'sentinel' ? (path.shift() ?? refuse('names no master')) : undefined;
  const db = Number(path[0] ?? 0);
  if (!Number.isInteger(db) || path.length > 1) refuse('has a database that is not a number');
  if (!kind && nodes.length > 1) refuse('names several hosts');
  const common = { ...credentials, db, ...(secure && { tls: {} }) };
  const natMap = parseNat(searchParams.getAll('nat'));

  const open = (options: RedisOptions): Client => {
    if (kind === 'cluster') {
      return new Cluster(nodes, {
        lazyConnect: options.lazyConnect ?? false,
        clusterRetryStrategy: retryStrategy,
        natMap,
        redisOptions: { ...options, ...common },
        // A certificate is for the host's name, not for the address that it resolves to.
        ...(secure && { dnsLookup: (host, done) => done(null, host) }),
      });
    }
    if (!name) return new Redis({ ...options, ...common, retryStrategy, ...nodes[0] });
    const sentinelPassword = searchParams.get('sentinelPassword');
    return new Redis({
      ...options,
      ...common,
      retryStrategy,
      name,
      sentinels: nodes,
      natMap,
      sentinelRetryStrategy: retryStrategy,
      sentinelCommandTimeout: 2000,
      failoverDetector: true,
      ...(sentinelPassword && { sentinelPassword }),
      ...(secure && { enableTLSForSentinelMode: true, sentinelTLS: {} }),
    });
  };
  return { shown: nodes.map(({ host, port }) => `${host}:${port}`).join(','), open };
}
