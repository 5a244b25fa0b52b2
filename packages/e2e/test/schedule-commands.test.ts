import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@spotbatch/testbed';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { System } from '../src/system.ts';
import { PERIOD_TASKS } from './rig/schedule.ts';

// No settings: the commands find the `dev` of their folder.
const system = new System({ SPOTBATCH_TOKEN: undefined, TZ: 'America/St_Johns' });
system.env.RECORDS = system.dir;

const schedule = (words: string, ...rest: string[]) => system.command(['schedule', ...words.split(' '), ...rest]);
const write = (name: string, text: string) => writeFileSync(join(system.dir, name), text);

async function json(words: string, ...rest: string[]) {
  const { code, stdout, stderr } = await schedule(words, ...rest, '--json');
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

beforeAll(() => system.launch(['dev', PERIOD_TASKS, '--port', '0']).printed(/is ready at/));
afterAll(() => system.stop());

test.concurrent('preview prints instants, whatever zone the host is in', async () => {
  const flags = 'preview --timezone Europe/Berlin --after 2023-10-28T12:00:00Z --count 2 --cron';
  expect(await json(flags, '0 2 * * *')).toEqual(['2023-10-29T00:00:00.000Z', '2023-10-30T01:00:00.000Z']);
});

test.concurrent.for([
  ['cron: */5 * * * *', /line 3.*Put text that begins with \* or @ in quotes/],
  ['cron: 0 0 30 2 *', /never fires/],
  ['every: 1h\nconcurrencyPolicy: Forbid', /Did you mean overlap\?/],
  ['every: 1h\nmaxLive: 2', /maxLive is 2, but applies only where overlap is allow/],
])('a file with %j is refused, and none of its companions is applied', async ([fields, cause], { task }) => {
  write(`${task.id}-good.yaml`, 'name: companion\nevery: 1h\njob: { task: periodic }');
  write(`${task.id}-bad.yaml`, `name: bad\njob: { task: periodic }\n${fields}`);
  const { code, stdout, stderr } = await schedule('apply --', `${task.id}-good.yaml`, `${task.id}-bad.yaml`);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toMatch(cause);
  expect(stderr).toContain('-bad.yaml');
});

test.concurrent('dev runs a schedule, and its gaps are shown, backfilled and dismissed', async () => {
  write('regions.txt', 'north\r\n007\r\n');
  const job = '{ task: periodic, items: regions.txt, width: 2, params: { log: tally } }';
  write('tally.yaml', `\ufeffname: tally\r\ncron: "* * * * * *"\r\nreason: it counts twice\r\njob: ${job}\r\n`);
  expect((await schedule('apply tally.yaml')).stdout).toMatch(/^tally is active: \* \* \* \* \* \* \(UTC\), next at /);
  await until(() => readFileSync(join(system.dir, 'tally.jsonl'), 'utf8').includes('"index":1'));
  expect(await json('pause tally')).toMatchObject({ state: 'paused' });
  const gap = await until(async () => (await json('gaps tally')).items.find(({ periods }) => periods > 1));

  const [shown, listed, history] = await Promise.all(
    ['show tally', 'list', 'history tally'].map((one) => schedule(one)),
  );
  expect(shown.stdout).toMatch(/Overlap +skip\n +Reason +it counts twice/);
  expect(listed.stdout).toMatch(/^tally +paused/m);
  expect(history.stdout).toMatch(/skipped +\d+ triggers, up to .* The schedule was paused\.\n[\s\S]* started +tally@/);

  const range = `--gaps --from ${gap.start} --to ${gap.end}`;
  expect(await json(`backfill tally ${range} --dry-run`)).toMatchObject({ total: gap.periods, started: false });
  expect(await json(`backfill tally ${range} --wait`)).toMatchObject({ state: 'ended', finished: gap.periods });
  const byHand = await json('run tally --wait');
  expect(byHand).toMatchObject({ state: 'finished', succeeded: 2, schedule: 'tally' });
  await json(`dismiss tally --to ${byHand.period.end}`);
  expect((await json('gaps tally')).items.filter(({ start }) => start < byHand.period.end)).toEqual([]);

  expect(await json('resume tally')).toMatchObject({ state: 'active' });
  expect((await schedule('delete tally')).stdout).toMatch(/^Deleted tally/);
  expect(await schedule('show tally')).toMatchObject({ code: 2, stderr: expect.stringMatching(/no schedule "tally"/) });
});

test.concurrent('the JSON Schema of schedule files takes a path for items, and no unknown field', async () => {
  const schema = JSON.parse((await system.command(['schema', 'schedule'])).stdout);
  expect(schema).toMatchObject({ required: ['name', 'job'], additionalProperties: false });
  expect(schema.properties.job.properties.items.anyOf).toContainEqual({ type: 'string' });
});
