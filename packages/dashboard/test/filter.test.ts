import { expect, test } from 'vitest';
import { readFilter, withParam } from '../src/jobs/filter.ts';
import { jobsPath } from '../src/shell/paths.ts';

const address = (query: string) => new URLSearchParams(query);

test('an address gives every state and label, and leaves out what is empty', () => {
  expect(readFilter(address('state=failed&state=paused&task=&team=pay&label=env=prod&label=day=1&cursor=c'))).toEqual({
    filter: { state: ['failed', 'paused'], labels: { env: 'prod', day: '1' } },
    team: 'pay',
    cursor: 'c',
    isFiltered: true,
  });
});

test.each(['a=b=c', 'x&state=failed', '50% #1 + more', ''])(
  'a link to the label value %j finds that value',
  (value) => {
    const { searchParams } = new URL(jobsPath({ label: `note=${value}` }), 'http://127.0.0.1');
    expect(readFilter(searchParams).filter).toEqual({ state: [], labels: { note: value } });
  },
);

test('a later page of all jobs is not a filtered list', () => {
  expect(readFilter(address('cursor=c')).isFiltered).toBe(false);
});

test('changing a filter goes back to the first page, and turning the page keeps the filter', () => {
  const params = address('state=failed&task=t&cursor=c');
  expect(String(withParam(params, 'state', ['paused', 'running']))).toBe('task=t&state=paused&state=running');
  expect(String(withParam(params, 'task', ['']))).toBe('state=failed');
  expect(String(withParam(params, 'cursor', ['d']))).toBe('state=failed&task=t&cursor=d');
});
