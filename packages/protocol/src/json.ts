import { messageOf, SpotbatchError } from './errors.ts';
import { numberFaultIn } from './exact-json.ts';
import { formatBytes, LIMITS } from './limits.ts';

const utf8 = new TextEncoder();

/** Names the first thing in `value` that JSON would drop or change. Dates, and all else with `toJSON`, pass. */
function findFault(value: unknown, depth: number): string | undefined {
  switch (typeof value) {
    case 'string':
    case 'boolean':
    case 'undefined':
      return undefined;
    case 'number':
      return Number.isFinite(value) ? undefined : `holds ${value}, which JSON cannot carry`;
    case 'object':
      break;
    default:
      return `holds a ${typeof value}, which JSON cannot carry`;
  }
  if (value instanceof Date && Number.isNaN(value.getTime())) return 'holds an invalid Date, which JSON cannot carry';
  if (value === null || typeof (value as { toJSON?: unknown }).toJSON === 'function') return undefined;
  if (depth >= LIMITS.nesting) return `is circular, or nested more than ${LIMITS.nesting} levels deep`;
  const isList = Array.isArray(value);
  const kind = isList ? '[object Object]' : Object.prototype.toString.call(value);
  if (kind !== '[object Object]') return `holds a ${kind.slice(8, -1)}, which JSON cannot carry`;
  for (const child of isList ? value : Object.values(value)) {
    const fault = findFault(child, depth + 1);
    if (fault) return fault;
  }
  return undefined;
}

function encode(value: unknown, limit: number, field: string, index?: number): string {
  let fault = value === undefined ? 'is undefined, which JSON cannot carry' : findFault(value, 0);
  let code: 'invalid_input' | 'too_large' = 'invalid_input';
  if (fault) {
    fault += '. Use text, finite numbers, booleans, null, lists and plain objects';
  } else {
    const text = JSON.stringify(value);
    // A UTF-16 code unit takes at most three bytes, so short text needs no measuring.
    const bytes = text.length * 3 <= limit ? 0 : utf8.encode(text).length;
    if (bytes <= limit) return text;
    code = 'too_large';
    fault = `is ${bytes} bytes of JSON, over the limit of ${formatBytes(limit)}. Store the data elsewhere and pass its address`;
  }
  const path = index === undefined ? field : `${field}[${index}]`;
  throw new SpotbatchError(code, `${path} ${fault}.`, { problems: [{ field: path, message: fault }] });
}

/** Each of these returns one line of JSON, or throws a SpotbatchError that says why the value cannot be stored. */
export const encodeItem = (item: unknown, index: number): string => encode(item, LIMITS.itemBytes, 'items', index);
export const encodeParams = (params: unknown): string => encode(params, LIMITS.paramsBytes, 'params');
export const encodeResult = (result: unknown): string => encode(result, LIMITS.resultBytes, 'result');

/**
 * Checks an item that arrived as one line of JSON, and returns the line to store. That is the same text unless it needs
 * encoding anew.
 */
export function checkItemLine(line: string, index: number): string {
  let item: unknown;
  try {
    item = JSON.parse(line);
  } catch (error) {
    throw new SpotbatchError('invalid_input', `items[${index}] is not JSON: ${messageOf(error)}.`);
  }
  const fault = numberFaultIn(line);
  if (fault) throw new SpotbatchError('invalid_input', `In items[${index}], ${fault}`);
  // Spaces and escapes must not count against the limit, and a carriage return would break a line of results.
  const isFit = line.length * 3 <= LIMITS.itemBytes && !line.includes('\r') && !findFault(item, 0);
  return isFit ? line : encodeItem(item, index);
}

/** Checks `completions` against streamed items, whose number is known only when the stream ends. */
export function checkItemCount(completions: number | undefined, items: number): void {
  if (completions === undefined || completions === items) return;
  const message = `is ${completions}, but must match the number of items, ${items}. Leave it out`;
  throw new SpotbatchError('invalid_input', `Invalid job: completions ${message}.`, {
    problems: [{ field: 'completions', message }],
  });
}
