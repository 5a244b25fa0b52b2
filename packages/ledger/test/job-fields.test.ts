import { expect, test } from 'vitest';
import { JOB_FIELDS } from '../src/jobs/job-fields.ts';
import { jobKey } from '../src/keys.ts';
import { SCRIPTS } from '../src/redis/scripts.generated.ts';
import { useLedger } from './rig.ts';

const rig = useLedger();

test('the scripts and the schema name the same fields', () => {
  const lua = Object.values(SCRIPTS)
    .join('\n')
    .replace(/^local (isText|isOptional|initialValues) = .*$/gm, '');
  const used = new Set([
    ...[...lua.matchAll(/\bjob\.(\w+)|\b(?:set|add)\('(\w+)'/g)].map(([, read, written]) => read ?? written),
    ...[...lua.matchAll(/\bpreload\(('[^)]*)\)/g)].flatMap(([, names]) => names.match(/\w+/g)),
  ]);
  expect([...used].filter((name) => !(name in JOB_FIELDS))).toEqual([]);
  // Scripts pass these on as they are, or never look at them.
  expect(Object.keys(JOB_FIELDS).filter((name) => !used.has(name))).toEqual([
    'plan',
    'origin',
    'identity',
    'afterIncarnations',
    'refusal',
  ]);
});

test('a new job is stored with these fields, which released versions read too', async () => {
  const first = await rig.submit();
  const job = await rig.submit({ completions: 3, width: 2, retryBudget: 5, after: [first.id], exclusive: 'books' });
  const { plan, incarnation, createdAt, ...stored } = await rig.redis.hgetall(jobKey(job));
  const counters = `cursor running succeeded waiting revived failedUnits failedAttempts interruptions losses offers
    shedding remembered causes lastFence startedAt beatAt reapAfter gaps admitted`.split(/\s+/);
  const { backoff, maxLosses } = JSON.parse(plan);
  expect(stored).toEqual({
    ...Object.fromEntries(counters.map((name) => [name, '0'])),
    ...{ state: 'pending', generation: '1', revision: '1', accepted: '1', spread: '1', leaseMs: '10000' },
    ...{ completions: '3', width: '2', retryBudget: '5', maxLosses: String(maxLosses), claimLimit: String(2 ** 20) },
    ...{ backoffMs: String(backoff.initialMs), backoffMaxMs: String(backoff.maxMs), backoffPercent: '200' },
    ...{ params: '{}', identity: '{"sources":[]}', names: 'default/books', awaiting: first.id },
    afterIncarnations: await rig.redis.hget(jobKey(first), 'incarnation'),
  });
});

test('the reader gives each field its type, and a default where it is absent', async () => {
  const ref = await rig.submit({ exclusive: 'books' });
  await rig.redis.hset(jobKey(ref), 'detail', '7');
  expect(await rig.ledger.jobs.read(ref)).toMatchObject({
    ...{ state: 'running', generation: 1, detail: '7', names: ['default/books'], identity: { sources: [] } },
    ...{ endedAt: 0, deadlineAt: 0, reason: null, origin: null, afterIncarnations: [] },
  });
  expect(await rig.ledger.jobs.read({ team: 'default', id: 'none' })).toBeUndefined();
});
