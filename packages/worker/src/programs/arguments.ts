import { basename } from 'node:path';
import { PermanentError } from '../tasks/definition.ts';
import type { Unit } from '../tasks/unit.ts';

const NAME = String.raw`(?:index|(?:item|params)(?:\.[^{}]+)?)?`;
/** Doubled braces stand for themselves, and `${index}` belongs to a script. */
const PLACEHOLDER = new RegExp(String.raw`\{(\{${NAME}\})\}|(?<!\$)\{(${NAME})\}`, 'g');
const INTERPRETERS = [
  { name: /^((ba|da|a|z|k|fi)?sh|python[\d.]*)$/, codeFlag: /^-[a-zA-Z]*c[a-z]*$/ },
  { name: /^(perl|ruby|node|Rscript)$/, codeFlag: /^(-[a-z]*[eE]|-p|--eval|--print)$/ },
];

type Input = Pick<Unit, 'index' | 'item' | 'params'>;

/** Text as it is, and any other value as JSON. */
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

const namesIn = (argument: string): string[] =>
  [...argument.matchAll(PLACEHOLDER)].flatMap(([, , name]) => (name === undefined ? [] : name || 'item'));

export const usesItem = (args: string[]): boolean =>
  args.some((text) => text.includes('SPOTBATCH_ITEM') || namesIn(text).some((name) => name.startsWith('item')));

/** Says where a command line would let a submitter choose the code that runs. */
export function findInjection(program: string, args: string[]): string | undefined {
  if (namesIn(program).length > 0) return `its program is "${program}", but only arguments can have placeholders`;
  const words = [program, ...args];
  for (const [at, word] of words.entries()) {
    const codeFlag = INTERPRETERS.find(({ name }) => name.test(basename(word)))?.codeFlag;
    if (!codeFlag) continue;
    const rest = words.slice(at + 1);
    // The interpreter's own options end at the name of a script. `-o pipefail` is still one of them.
    const end = rest.findIndex((next, before) => !next.startsWith('-') && !/^-\w*o$/.test(rest[before - 1] ?? ''));
    const isCode = end > 0 && rest.slice(0, end).some((flag) => codeFlag.test(flag));
    if (isCode && namesIn(rest[end] as string).some((name) => name !== 'index')) {
      return `a placeholder stands in the code given to ${basename(word)}, which would run whatever an item holds. Read SPOTBATCH_ITEM in the code, or pass {} as a later argument. For plain braces write {{}}`;
    }
  }
  return undefined;
}

function textFor(name: string, unit: Input): string {
  if (name === 'index') return String(unit.index);
  const [source, ...path] = name.split('.') as ['item' | 'params', ...string[]];
  const whole = unit[source];
  if (whole === undefined) {
    throw new PermanentError("The program's arguments take an item, but this job has no items.", { failJob: true });
  }
  const fieldOf = (value: unknown, key: string) =>
    typeof value === 'object' && value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  // A column's name may hold a dot.
  const value = (path.length > 1 ? fieldOf(whole, path.join('.')) : undefined) ?? path.reduce(fieldOf, whole);
  if (value !== undefined) return textOf(value);
  const fields = typeof whole === 'object' && whole ? Object.keys(whole).slice(0, 20).join(', ') : '';
  const message = `The program's arguments take {${name}}, which is not there. The fields of ${source} are: ${fields || 'none'}.`;
  throw new PermanentError(message, { failJob: source === 'params' });
}

/** The arguments for one unit. What is filled in is never read again, and never makes a second argument. */
export function fillArguments(args: string[], unit: Input, allowDashes: boolean): string[] {
  // A `--` further back may be another program's, as in `uv run -- tool {}`.
  let followsDashes = false;
  return args.map((argument) => {
    const filled = argument.replace(PLACEHOLDER, (_, literal, name) => literal ?? textFor(name || 'item', unit));
    if (filled.startsWith('-') && !argument.startsWith('-') && !followsDashes && !allowDashes) {
      throw new PermanentError(
        `${JSON.stringify(filled.slice(0, 100))} begins with "-", so the program could take it for an option. Put -- right before ${argument}, write ./${argument} for a file, or allow it with --allow-dashes (allowDashes in a task file).`,
      );
    }
    followsDashes = argument === '--' || (followsDashes && namesIn(argument).length > 0);
    return filled;
  });
}
