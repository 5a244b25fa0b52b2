import { compareNumber, splitNumber } from 'lossless-json';
import { SpotbatchError } from './errors.ts';

/** A number of this many characters, with no exponent, always fits a 64-bit float. */
const SURELY_EXACT = 15;
/** The most digits that `toPrecision` prints. */
const LONGEST_PRINT = 100;
const LONGEST_SHOWN = 60;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
const isExponent = (code: number): boolean => code === 0x65 || code === 0x45;
/** The plus sign, the minus sign or the decimal point. */
const isMark = (code: number): boolean => code === 0x2b || code === 0x2d || code === 0x2e;

/** Whether a number in JSON's syntax is still that number after it has been parsed and printed again. */
function isExact(text: string): boolean {
  const value = Number(text);
  if (!Number.isFinite(value)) return false;
  const printed = String(value);
  if (text === printed || compareNumber(text, printed) === 0) return true;
  // Programs print floats with more digits than they need: 0.10000000000000001 is 0.1.
  const isFloat = !Number.isInteger(value) || /e/i.test(text);
  const { length } = splitNumber(text).digits;
  return isFloat && length <= LONGEST_PRINT && compareNumber(text, value.toPrecision(length)) === 0;
}

/** What to tell the user about a number that parsing would alter, or undefined if the number is safe. */
export function numberFault(text: string): string | undefined {
  if (isExact(text)) return undefined;
  const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  return `the number ${shown} would become ${Number(text)}. Put it in quotes to keep it as text.`;
}

/** The position of the quote that closes the string which opens at `start`. */
function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end !== -1; end = json.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (json.charCodeAt(end - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return json.length;
}

/**
 * The `numberFault` of the first number in a valid JSON text that parsing would alter. This is a scan of the text
 * because every submit passes through here, and a parser that keeps each number's text is many times slower than
 * `JSON.parse` followed by this scan.
 */
export function numberFaultIn(json: string): string | undefined {
  for (let at = 0; at < json.length; at++) {
    const first = json.charCodeAt(at);
    if (first === QUOTE) at = endOfString(json, at);
    if (!isDigit(first)) continue;
    const start = json[at - 1] === '-' ? at - 1 : at;
    let hasExponent = false;
    while (++at < json.length) {
      const code = json.charCodeAt(at);
      if (isExponent(code)) hasExponent = true;
      else if (!isDigit(code) && !isMark(code)) break;
    }
    const fault = (hasExponent || at - start > SURELY_EXACT) && numberFault(json.slice(start, at));
    if (fault) return fault;
  }
  return undefined;
}

/**
 * `JSON.parse` for text that a user or a user's program wrote. Text that is not JSON throws the usual SyntaxError. A
 * number that would be rounded throws a SpotbatchError, whose message is worded to follow "In result.json, ".
 */
export function parseExactJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  const fault = numberFaultIn(text);
  if (fault) throw new SpotbatchError('invalid_input', fault);
  return value;
}
