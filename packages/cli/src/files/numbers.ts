import { compareNumber, splitNumber } from 'lossless-json';
import { shorten } from '../terminal/printable.ts';

/** Fifteen digits always survive, and so the test below is rarely needed. */
const MAY_CHANGE = /[\d.]{16}|\d[eE]/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONGEST_PRINT = 100;

/** Whether a number in JSON's syntax is still that number when a task gets it. */
function survives(text: string): boolean {
  const value = Number(text);
  if (!Number.isFinite(value)) return false;
  if (compareNumber(text, String(value)) === 0) return true;
  // Programs print fractions with more digits than they need: 0.10000000000000001 is 0.1.
  const { length } = splitNumber(text).digits;
  return !Number.isInteger(value) && length <= LONGEST_PRINT && compareNumber(text, value.toPrecision(length)) === 0;
}

/** What to tell the user about a number that would be altered, or undefined if it is safe. */
export function numberFault(text: string): string | undefined {
  if (!MAY_CHANGE.test(text) || survives(text)) return undefined;
  return `the number ${shorten(text, 60)} would become ${Number(text)}. Put it in quotes to keep it as text.`;
}

/** The same for every number in a valid JSON text. */
export function numberFaultIn(json: string): string | undefined {
  if (!MAY_CHANGE.test(json)) return undefined;
  for (const [token] of json.matchAll(STRING_OR_NUMBER)) {
    const fault = token.startsWith('"') ? undefined : numberFault(token);
    if (fault) return fault;
  }
  return undefined;
}
