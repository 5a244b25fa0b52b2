import { stripVTControlCharacters } from 'node:util';

/** Control characters, line separators, and the marks that reorder text on screen. Tab and line feed are allowed. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u2028-\u202e\u2066-\u2069]/gu;

const spell = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Escapes control characters, so that a terminal shows the text and executes none of it. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, spell);
}

/** JSON on one line, with control characters escaped so that it is harmless on a terminal. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(UNPRINTABLE, spell);
}

/** A program's output as a terminal would have left it: without colours, and with a redrawn line in its last form. */
export function asShown(output: string): string {
  const lines = stripVTControlCharacters(output).replace(/\n$/, '').split('\n');
  return lines.map((line) => line.split('\r').findLast(Boolean) ?? '').join('\n');
}

export function shorten(text: string, longest = 200): string {
  return text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
}

/** Text as one short, printable line, for tables in which a line break would look like another row. */
export function oneLine(text: string): string {
  return printable(shorten(text.replace(/\s+/g, ' ')));
}
