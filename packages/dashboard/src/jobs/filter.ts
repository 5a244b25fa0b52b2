import type { JobFilter, JobState } from '@spotbatch/sdk';
import { useSearchParams } from 'react-router';

/** The filter of the list of jobs. The page's address holds it, under the names that `GET /v1/jobs` uses. */
export function readFilter(params: URLSearchParams) {
  const one = (name: string) => params.get(name) || undefined;
  const labels = params.getAll('label').map((label) => {
    const [name = '', ...value] = label.split('=');
    return [name, value.join('=')] as const;
  });
  const filter = {
    search: one('search'),
    // The coordinator checks the states, and the page shows its refusal.
    state: params.getAll('state') as JobState[],
    task: one('task'),
    schedule: one('schedule'),
    labels: Object.fromEntries(labels),
  } satisfies JobFilter;
  const isFiltered = [...params.keys()].some((name) => name !== 'cursor');
  return { filter, team: one('team'), cursor: one('cursor'), isFiltered };
}

/** A copy of `params` with new values for one name. Any change but that of the cursor goes back to the first page. */
export function withParam(params: URLSearchParams, name: string, values: string[]): URLSearchParams {
  const next = new URLSearchParams(params);
  for (const stale of [name, 'cursor']) next.delete(stale);
  for (const value of values.filter(Boolean)) next.append(name, value);
  return next;
}

export function useJobFilter() {
  const [params, setParams] = useSearchParams();
  const set = (name: string, values: string[], replace = false) =>
    setParams(withParam(params, name, values), { replace });
  return { ...readFilter(params), params, set };
}

export type Filtering = ReturnType<typeof useJobFilter>;
