// Redis's keys and a store's objects as plain JSON, which any version of Redis or Valkey can load.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

/** For each type: the command that reads a key, and those that write it again. Text is bytes, read as Latin-1. */
const TYPES = {
  string: { read: ['GET'], writes: ([value]) => [['SET', value]] },
  hash: { read: ['HGETALL'], writes: (pairs) => [['HSET', ...pairs]] },
  list: { read: ['LRANGE', 0, -1], writes: (values) => [['RPUSH', ...values]] },
  set: { read: ['SMEMBERS'], writes: (members) => [['SADD', ...members]] },
  zset: { read: ['ZRANGE', 0, -1, 'WITHSCORES'], writes: (pairs) => [['ZADD', ...pairs.toReversed()]] },
  stream: { read: ['XRANGE', '-', '+'], writes: (entries) => entries.map(([id, pairs]) => ['XADD', id, ...pairs]) },
};

const asText = (reply) => (Array.isArray(reply) ? reply.map(asText) : reply.toString('latin1'));

/** Keys that expire are left out, as they will have by the time that anyone upgrades. */
export async function takeSnapshot(redis, store) {
  const commands = [];
  for (const key of (await redis.keys('*')).sort()) {
    const { read, writes } = TYPES[await redis.type(key)] ?? {};
    if (!read || (await redis.pttl(key)) !== -1) continue;
    const stored = asText(await redis.callBuffer(read[0], key, ...read.slice(1)));
    for (const [name, ...args] of writes([stored].flat())) commands.push([name, key, ...args]);
  }
  const files = readdirSync(store, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return {
    commands,
    objects: Object.fromEntries(paths.map((path) => [relative(store, path), readFileSync(path, 'latin1')])),
  };
}

export async function loadSnapshot({ commands, objects }, redis, store) {
  for (const [name, ...args] of commands) await redis.call(name, ...args.map((text) => Buffer.from(text, 'latin1')));
  for (const [key, bytes] of Object.entries(objects)) {
    mkdirSync(dirname(join(store, key)), { recursive: true });
    writeFileSync(join(store, key), bytes, 'latin1');
  }
}
