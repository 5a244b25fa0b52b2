import type { JobFilter, JobState } from '@spotbatch/sdk';
import { useSearchParams } from 'react-router';

/** The address of the list of jobs. Its names are those of `GET /v1/jobs`. */
export function useJobFilter() {
  const [params, setParams] = useSearchParams();
  const one = (name: string) => params.get(name) || undefined;
  const labels = params.getAll('label').map((label) => {
    const [name = '', ...value] = label.split('=');
    return [name, value.join('=')] as const;
  });
  const filter = {
    search: one('search'),
    // The coordinator checks these, and its refusal is shown.
    state: params.getAll('state') as JobState[],
    task: one('task'),
    schedule: one('schedule'),
    labels: Object.fromEntries(labels),
  } satisfies JobFilter;

  /** Any other change goes back to the first page. */
  function set(name: string, values: string[], replace = false) {
    const next = new URLSearchParams(params);
    for (const stale of [name, 'cursor']) next.delete(stale);
    for (const value of values.filter(Boolean)) next.append(name, value);
    setParams(next, { replace });
  }

  const isFiltered = [...params.keys()].some((name) => name !== 'cursor');
  return { filter, team: one('team'), cursor: one('cursor'), params, isFiltered, set };
}

export type Filtering = ReturnType<typeof useJobFilter>;
