import type { StoredJob } from './stored-job.ts';

/** Bounds what a job with many long labels adds to the index. */
const MOST_CHARACTERS = 600;

/** Lower-case words joined by dashes, whatever stood between them. */
const wordsOf = (text: string): string =>
  (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).join('-');

/** What a job is found by, in the form that lua/include/phrases.lua describes. */
export function textOf(job: StoredJob): string {
  const labels = Object.entries(job.plan.labels).map(([name, value]) => `${name} ${value}`);
  const text = `-${[job.id, job.task, ...labels].map(wordsOf).join('--')}`;
  return [...text].slice(0, MOST_CHARACTERS).join('');
}

/** The terms of a search. One without a letter or a digit asks for nothing. */
export const termsOf = (search = ''): string[] => [...new Set(search.split(/\s+/).map(wordsOf))].filter(Boolean);
