import type { StoredJob } from './stored-job.ts';

/** Bounds what a job with many long labels adds to the index. */
const MOST_CHARACTERS = 600;
/** The control characters after tab and line feed, which no word holds. */
const FIRST_MARK = 11;
const MARKS = 21;

/**
 * A mark before each word makes a term match only from a word's start. It depends on the word's first letter, as Lua's
 * search stops wherever it meets a term's first byte, and so is fastest when that is rare.
 */
const marked = (word: string): string => String.fromCharCode(FIRST_MARK + (word.charCodeAt(0) % MARKS)) + word;

/** Lower-case words, each after its mark, whatever stood between them. */
const wordsOf = (text: string): string =>
  (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  )
    .map(marked)
    .join('');

/** What a job is found by. No term holds a space, so none matches across two fields. */
export function textOf(job: StoredJob): string {
  const labels = Object.entries(job.plan.labels).map(([name, value]) => `${name} ${value}`);
  const text = [job.id, job.task, ...labels].map(wordsOf).join(' ');
  return text.length <= MOST_CHARACTERS ? text : [...text].slice(0, MOST_CHARACTERS).join('');
}

/** The terms of a search. One without a letter or a digit asks for nothing. */
export const termsOf = (search = ''): string[] => [...new Set(search.split(/\s+/).map(wordsOf))].filter(Boolean);
