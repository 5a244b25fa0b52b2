import { formatDuration } from '@spotbatch/protocol/duration';

export { count, plural } from '@spotbatch/protocol/wording';

/** From one instant to another, or to now. */
export function timeBetween(from: string, to?: string | null): string {
  return formatDuration(Math.max(0, (to ? Date.parse(to) : Date.now()) - Date.parse(from)));
}

export const ago = (instant: string): string => `${timeBetween(instant)} ago`;

export const indent = (text: string, spaces = 2): string => text.replace(/^(?=.)/gm, ' '.repeat(spaces));

/** Names and values in two columns. A fact with no value is left out. */
export function facts(all: Record<string, string | false | null | undefined>): string {
  return Object.entries(all)
    .flatMap(([name, value]) => (value ? `  ${name.padEnd(11)}${indent(value, 13).trimStart()}` : []))
    .join('\n');
}
