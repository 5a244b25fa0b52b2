import { basename } from 'node:path';
import { PermanentError } from '../tasks/definition.ts';
import type { Unit } from '../tasks/unit.ts';
import {
  findBareField,
  findUnfillable,
  isUnitNumber,
  namesIn,
  PATH_MODIFIERS,
  replacePlaceholders,
  splitModifier,
} from './placeholders.ts';

const INTERPRETERS = [
  { name: /^((ba|da|a|z|k|fi)?sh|python[\d.]*)$/, codeFlag: /^-[a-zA-Z]*c[a-z]*$/ },
  { name: /^(perl|ruby|node|Rscript)$/, codeFlag: /^(-[a-z]*[eE]|-p|--eval|--print)$/ },
];

type Input = Pick<Unit, 'index' | 'item' | 'params'>;

/** Text as it is, and any other value as JSON. */
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const readsItem = (name: string): boolean => !isUnitNumber(name) && !name.startsWith('params');

export const usesItem = (args: string[]): boolean =>
  args.some((text) => text.includes('SPOTBATCH_ITEM') || namesIn(text).some(readsItem));

/** Says where a command line would let a submitter choose the code that runs, or has a placeholder with no value. */
export function findInjection(program: string, args: string[]): string | undefined {
  if (namesIn(program).length > 0) return `its program is "${program}", but only arguments can have placeholders`;
  const unfillable = args.map(findUnfillable).find(Boolean);
  if (unfillable) return unfillable;
  const words = [program, ...args];
  for (const [at, word] of words.entries()) {
    const codeFlag = INTERPRETERS.find(({ name }) => name.test(basename(word)))?.codeFlag;
    if (!codeFlag) continue;
    const rest = words.slice(at + 1);
    // The interpreter's own options end at the name of a script. `-o pipefail` is still one of them.
    const end = rest.findIndex((next, before) => !next.startsWith('-') && !/^-\w*o$/.test(rest[before - 1] ?? ''));
    const isCode = end > 0 && rest.slice(0, end).some((flag) => codeFlag.test(flag));
    const name = isCode ? namesIn(rest[end] as string).find((name) => !isUnitNumber(name)) : undefined;
    if (name !== undefined) {
      return `a placeholder stands in the code given to ${basename(word)}, which would run whatever an item holds. Read SPOTBATCH_ITEM in the code, or pass {${name}} as a later argument. For plain braces write {{${name}}}`;
    }
  }
  return undefined;
}

const fieldOf = (value: unknown, key: string): unknown =>
  isObject(value) && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;

/** Counts from 1, or back from -1. An item that is neither a list nor a row is its own only column. */
function columnOf(item: unknown, position: number): unknown {
  // JavaScript moves names such as 2020 to the front of an object, so such a row's order is lost.
  if (isObject(item) && !Array.isArray(item) && Object.keys(item).some((key) => /^\d+$/.test(key))) {
    const message = `The program's arguments take {${position}}, but columns cannot be counted where some are named by numbers. Write {item.NAME}.`;
    throw new PermanentError(message);
  }
  return (isObject(item) ? Object.values(item) : [item]).at(position > 0 ? position - 1 : position);
}

function valueAt(name: string, whole: unknown): unknown {
  if (/^-?\d+$/.test(name)) return columnOf(whole, Number(name));
  const path = name.split('.').slice(1);
  // A column's name may hold a dot.
  return (path.length > 1 ? fieldOf(whole, path.join('.')) : undefined) ?? path.reduce(fieldOf, whole);
}

function textFor(name: string, unit: Input): string {
  if (isUnitNumber(name)) return String(name === '#' ? unit.index + 1 : unit.index);
  const source = readsItem(name) ? 'item' : 'params';
  const whole = unit[source];
  if (whole === undefined) {
    throw new PermanentError("The program's arguments take an item, but this job has no items.", { failJob: true });
  }
  // A column's own name may end like a path modifier, as in "No.".
  const exact = /^(item|params)\../.test(name) ? valueAt(name, whole) : undefined;
  if (exact !== undefined) return textOf(exact);

  const [bareName, modifier] = splitModifier(name);
  const value = valueAt(bareName, whole);
  const modifyPath = PATH_MODIFIERS[modifier];
  if (value !== undefined && !modifyPath) return textOf(value);
  if (value !== undefined && modifyPath && !isObject(value)) return modifyPath(textOf(value));
  const fault =
    value === undefined ? 'which is not there' : `which needs a path. Name a field, as in {${source}.NAME${modifier}}`;
  const fields = isObject(whole) ? Object.keys(whole).slice(0, 20).join(', ') : '';
  const message = `The program's arguments take {${name}}, ${fault}. The fields of ${source} are: ${fields || 'none'}.`;
  throw new PermanentError(message, { failJob: source === 'params' });
}

/**
 * Refuses `{name}` where the item has such a field, as `{item.name}` was probably meant. If the arguments also hold a
 * placeholder for the item, `{name}` is more likely meant for the program, as jq's filters are.
 */
function refuseBareFields(args: string[], item: unknown): void {
  const name = isObject(item) && !usesItem(args) && args.map((text) => findBareField(text, item)).find(Boolean);
  if (!name) return;
  const message = `The program's arguments hold {${name}}, which would stay as it is for every unit. For the item's field write {item.${name}}. To pass the text itself, put it in params and write {params.NAME}.`;
  throw new PermanentError(message, { failJob: true });
}

/** The arguments for one unit. What is filled in is never read again, and never makes a second argument. */
export function fillArguments(args: string[], unit: Input, allowDashes: boolean): string[] {
  refuseBareFields(args, unit.item);
  // A `--` further back may be another program's, as in `uv run -- tool {}`.
  let followsDashes = false;
  return args.map((argument) => {
    const filled = replacePlaceholders(argument, (name) => textFor(name, unit));
    if (filled.startsWith('-') && !argument.startsWith('-') && !followsDashes && !allowDashes) {
      throw new PermanentError(
        `${JSON.stringify(filled.slice(0, 100))} begins with "-", so the program could take it for an option. Put -- right before ${argument}, write ./${argument} for a file, or allow it with --allow-dashes (allowDashes in a task file).`,
      );
    }
    followsDashes = argument === '--' || (followsDashes && namesIn(argument).length > 0);
    return filled;
  });
}
