// Which braces in a program's argument are placeholders: spotbatch's own, and those that GNU parallel's users bring.
import { posix } from 'node:path';

const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const withoutExtension = (path: string): string => path.replace(/\.[^/.]*$/, '');

/**
 * The suffixes that take a part of a path, as in `{/.}`. They follow parallel, which gives `dir/` an empty base name.
 */
export const PATH_MODIFIERS: Record<string, (path: string) => string> = {
  '/.': (path) => withoutExtension(baseName(path)),
  '//': (path) => posix.dirname(path).replace(/(?<=[^/])\/+$|(?<=^\/)\/+$/, ''),
  '/': baseName,
  '.': withoutExtension,
};

const MODIFIER = String.raw`(?:/\.|//|/|\.)`;
const POSITION = String.raw`-?[1-9]\d*`;
const FILLED = String.raw`index|#|params(?:\.[^{}]+)?|item\.[^{}]+|(?:item|${POSITION})?${MODIFIER}?`;
/** The job slot, Perl expressions, and what `parallel --plus` adds. sed's `{/a/d}` and Python's `{:3}` stay text. */
const REFUSED = String.raw`%|0[#%]|##|(?:${POSITION})?(?:=.+?=|\+/|\+\.{1,3}|/?\.{2,3}|(?:%%?|##?|:-)[^\s{}%#]+)`;
const NAME = `${FILLED}|${REFUSED}`;
/** A count in a regular expression, as in `[0-9]{3}` or `\d{4}`, or in git's `HEAD@{1}`. */
const COUNT = String.raw`(?<=[\])@]|\\.)\{-?\d+\}`;
/** Doubled braces stand for themselves, and `${index}` belongs to a script. */
const PLACEHOLDER = new RegExp(String.raw`\{(\{(?:${NAME})\})\}|(?<!\$)(?!${COUNT})\{(${NAME})\}`, 'g');

const IS_FILLED = new RegExp(`^(?:${FILLED})$`);
const ENDS_IN_MODIFIER = new RegExp(`${MODIFIER}$`);
/** Marks that regular expressions and code have, and file names seldom do. */
const CODE_MARKS = /[\\^$*+?|()[\]'"]/;

/** What stands between the braces of each placeholder. */
export const namesIn = (argument: string): string[] =>
  [...argument.matchAll(PLACEHOLDER)].flatMap(([, , name]) => name ?? []);

export const replacePlaceholders = (argument: string, textFor: (name: string) => string): string =>
  argument.replace(PLACEHOLDER, (_, literal, name) => literal ?? textFor(name));

export const isUnitNumber = (name: string): boolean => name === 'index' || name === '#';

/** `item.path/.` gives `item.path` and `/.`. */
export function splitModifier(name: string): [name: string, modifier: string] {
  const [modifier = ''] = ENDS_IN_MODIFIER.exec(name) ?? [];
  return [name.slice(0, name.length - modifier.length), modifier];
}

/** Names a placeholder that no unit could fill in, or that may as well be text, and what to write instead. */
export function findUnfillable(argument: string): string | undefined {
  for (const { 0: written, 2: name, index } of argument.matchAll(PLACEHOLDER)) {
    if (name === undefined) continue;
    const asText = `For plain text write {${written}}`;
    if (!IS_FILLED.test(name)) {
      const remedy = name.endsWith('%')
        ? 'For a number that no other unit of the job has, write {#}'
        : 'Use {.}, {/}, {//} or {/.}, or work it out in a script from SPOTBATCH_ITEM';
      return `${written} is a placeholder of GNU parallel that spotbatch does not have. ${remedy}. ${asText}`;
    }
    const followsText = /(?:[\p{L}\d]|(?<!\})\.)$/u.test(argument.slice(0, index));
    if (/^-?\d+$/.test(name) && (followsText || CODE_MARKS.test(argument))) {
      return `${written} in ${JSON.stringify(argument.slice(0, 100))} could be a column of the item, or part of a pattern. For a column write {item.NAME}, and for the whole item {}. ${asText}`;
    }
  }
  return undefined;
}

/** The field that an argument names as `{path}`, which is how `parallel --header` spells `{item.path}`. */
export function findBareField(argument: string, item: object): string | undefined {
  if (CODE_MARKS.test(argument)) return undefined;
  return [...replacePlaceholders(argument, () => '').matchAll(/(?<!\{)\{([^{}]+)\}/g)]
    .map(([, name]) => name as string)
    .find((name) => !IS_FILLED.test(name) && Object.hasOwn(item, splitModifier(name)[0]));
}
