import { startRedis } from '@spotbatch/testbed';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { Ledger } from '../dist/index.js';
import { Connection } from '../dist/redis/connection.js';
import { GUARDS, takeOut } from './model/guards.js';
import { Trial } from './model/trial.ts';

const upTo = (max: number, min = 1) => fc.integer({ min, max });
const weighted = (weights) =>
  fc.oneof(...Object.entries(weights).map(([value, weight]) => ({ weight, arbitrary: fc.constant(value) })));

const specs = fc.record({
  items: upTo(30).map((count) => Array.from({ length: count }, (_, index) => ({ n: `item ${index}` }))),
  width: upTo(6),
  retryBudget: upTo(10),
  unitAttempts: upTo(3),
  maxFailedUnits: upTo(4, 0),
  maxLosses: upTo(3),
});

const move = (weight: number, name: string, fields = {}) => ({
  weight,
  arbitrary: fc.record({ name: fc.constant(name), choice: fc.nat(), ...fields }),
});
const settling = {
  kinds: fc.array(
    weighted({ succeeded: 12, retry: 6, interrupted: 3, alone: 2, apart: 2, 'fail-unit': 2, 'fail-job': 1 }),
    {
      minLength: 1,
      maxLength: 4,
    },
  ),
  successors: upTo(4, 0),
  lane: upTo(1, 0),
};
const moves = fc.array(
  fc.oneof(
    move(6, 'claim', { seats: upTo(5), spread: upTo(3) }),
    move(8, 'settle', settling),
    move(3, 'settleLate', settling),
    move(3, 'expire'),
    move(1, 'renew'),
    move(3, 'reap'),
    move(3, 'replay', { choices: fc.array(fc.nat(), { minLength: 1, maxLength: 4 }) }),
    move(2, 'resend'),
    move(5, 'control', {
      action: weighted({ pause: 2, resume: 4, width: 4, cancel: 1, retry: 6 }),
      width: upTo(6),
      isForFirstGeneration: upTo(5).map((roll) => roll === 5),
    }),
  ),
  { maxLength: 80, size: 'max' },
);

let server;
let redis: Redis;
const calls = [];

beforeAll(async () => {
  server = await startRedis();
  redis = new Redis(server.url);
  const { run } = Connection.prototype;
  vi.spyOn(Connection.prototype, 'run').mockImplementation(async function (script, key, args) {
    const again = () => run.call(this, script, key, args);
    const reply = await again();
    calls.push({ script, args, reply, again });
    return reply;
  });
});

afterAll(async () => {
  redis.disconnect();
  await server.kill();
});

async function check(options) {
  const ledger = await Ledger.open({ url: server.url, log: { info() {}, warn() {} } });
  const property = fc.asyncProperty(specs, moves, (spec, all) => new Trial({ ledger, redis, calls }).run(spec, all));
  await fc.assert(property, { seed: 7, numRuns: 300, ...options }).finally(() => ledger.close());
}

test('the scripts agree with the reference over random sequences of moves', { timeout: 180_000 }, () => check());

test.for(Object.keys(GUARDS))('they do not once the %s guard is taken out', async (guard, { onTestFinished }) => {
  onTestFinished(takeOut(guard));
  const failure = await check({ endOnFailure: true }).catch((error) => error);
  expect(failure?.cause?.name).toBe('AssertionError');
});
