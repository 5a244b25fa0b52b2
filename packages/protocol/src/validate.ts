import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { type Problem, SpotbatchError } from './errors.ts';

const MOST_PROBLEMS = 10;
const MOST_ENTRIES = 10_000;

/** An object that refuses unknown fields, and suggests the field that was probably meant. */
export function fieldsOf<Shape extends z.ZodRawShape>(shape: Shape, synonyms: Record<string, string> = {}) {
  const known = Object.keys(shape);
  const advise = (key: string): string => {
    const near = known.length > 0 ? closest(key.slice(0, 64), known) : '';
    const isNear = distance(key.slice(0, 64).toLowerCase(), near.toLowerCase()) <= 2;
    const meant = Object.hasOwn(synonyms, key) ? synonyms[key] : isNear && near;
    return meant ? `Did you mean ${meant}?` : `Remove it, or use one of: ${known.join(', ')}`;
  };
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.slice(0, MOST_PROBLEMS).map(advise).join('\n')
        : `must be an object with fields such as ${known.slice(0, 3).join(', ')}`,
  });
}

function show(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

/**
 * One step along an issue's path. A query parameter that is given once is checked as a list of one, so entry 0 of such
 * a text is the whole text.
 */
function partOf(whole: unknown, key: PropertyKey): unknown {
  return typeof whole === 'string' && key === 0 ? whole : (whole as Record<PropertyKey, unknown> | null)?.[key];
}

function problemsOf(issue: z.core.$ZodIssue, input: unknown, base: PropertyKey[] = []): Problem[] {
  const path = [...base, ...issue.path];
  if (issue.code === 'unrecognized_keys') {
    return issue.message.split('\n').map((advice, at) => ({
      field: z.core.toDotPath([...path, issue.keys[at]?.slice(0, 64) ?? '']),
      message: `is not a known field. ${advice}`,
    }));
  }
  if (issue.code === 'invalid_union') {
    // If the value has the shape of one member of the union, that member's issues say best what is wrong.
    const inner = issue.errors.find((all) =>
      all.some((one) => one.path.length > 0 || one.code === 'unrecognized_keys'),
    );
    if (inner) return inner.flatMap((one) => problemsOf(one, input, path));
  }
  const value = path.reduce(partOf, input);
  const seen = value === undefined ? 'is missing' : `is ${show(value)}`;
  const isQuoted = issue.code === 'invalid_type' && issue.expected === 'number' && /^"-?\d+"$/.test(show(value));
  const message = `${seen}, but ${issue.message}${isQuoted ? '. Remove the quotes' : ''}`;
  return [{ field: z.core.toDotPath(path), message }];
}

/**
 * Refuses an input with very many entries before it is validated, because each entry could make the validator build an
 * issue. Items and params have limits of their own.
 */
function checkEntryCount(input: unknown, subject: string): void {
  const open: [field: string, value: unknown][] = [['', input]];
  let entries = 0;
  for (const [field, value] of open) {
    if (typeof value !== 'object' || value === null) continue;
    entries += Array.isArray(value) ? value.length : Object.keys(value).length;
    if (entries > MOST_ENTRIES) {
      const message = `holds too many entries. Outside items and params, the limit is ${MOST_ENTRIES} in all`;
      throw new SpotbatchError('too_large', `Invalid ${subject}: ${field || 'it'} ${message}.`, {
        problems: [{ field, message }],
      });
    }
    for (const [key, inner] of Object.entries(value)) {
      if (key !== 'items' && key !== 'params') open.push([field || key.slice(0, 64), inner]);
    }
  }
}

/**
 * Parses `input`, or throws an error that gives the field, the value and the rule for each fault.
 * Schemas word their messages to follow "width is 0, but".
 */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown, subject: string): z.output<Schema> {
  checkEntryCount(input, subject);
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, MOST_PROBLEMS)
    .flatMap((issue) => problemsOf(issue, input))
    .slice(0, MOST_PROBLEMS);
  const lines = problems.map(({ field, message }) => `${field || 'it'} ${message}${message.endsWith('?') ? '' : '.'}`);
  const separator = lines.length > 1 ? '\n  ' : ' ';
  throw new SpotbatchError('invalid_input', `Invalid ${subject}:${separator}${lines.join(separator)}`, { problems });
}
