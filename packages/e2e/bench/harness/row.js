import { withScope } from './scope.js';

/**
 * @typedef {object} Bench
 * @property {number} scale  1 for the full sizes.
 * @property {(size: number) => number} scaled  A full size, scaled to a whole number from 1.
 * @property {(cleanUp: () => unknown) => void} defer  Runs when this sample, or in `setUp` this suite, has ended.
 *
 * @typedef {object} Row
 * @property {string} name  What selects it on the command line.
 * @property {string} work  What is measured, in words.
 * @property {string} unit  Of its figures, such as `units/s`.
 * @property {Record<string, (bench: Bench) => Promise<number>>} contestants  Each takes one sample. Ours is first.
 * @property {Target} [target]
 *
 * @typedef {object} Target  Bounds our median divided by the best other median, or our median where there is no other.
 * @property {number} [atLeast]  For figures where more is better.
 * @property {number} [atMost]  For figures where less is better.
 * @property {boolean} [difference]  Subtract instead of dividing.
 * @property {boolean} [absolute]  Bound our median alone: the others are there to be seen.
 */

export function median(figures) {
  const sorted = figures.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** Contestants take turns, and each round begins with the next one, so that a drifting machine favours none. */
export async function measureRow(row, bench, rounds, onSample) {
  const names = Object.keys(row.contestants);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const name = names[(round + turn) % names.length];
      const figure = await withScope(bench, row.contestants[name]);
      if (!Number.isFinite(figure)) throw new Error(`${name} measured ${figure}, which is not a figure.`);
      samples[name].push(figure);
      onSample(name, figure);
    }
  }
  return samples;
}

export function judge({ name, work, unit, target = {} }, samples) {
  const medians = Object.fromEntries(Object.entries(samples).map(([who, figures]) => [who, median(figures)]));
  const [ours, ...others] = Object.values(medians).slice(0, target.absolute ? 1 : undefined);
  const moreIsBetter = target.atLeast !== undefined || (target.atMost === undefined && unit?.endsWith('/s'));
  const best = moreIsBetter ? Math.max(...others) : Math.min(...others);
  const isRatio = others.length > 0 && !target.difference;
  const figure = isRatio ? ours / best : ours - (others.length > 0 ? best : 0);
  const met = moreIsBetter ? figure >= target.atLeast : figure <= target.atMost;
  return { name, work, unit, samples, medians, figure, isRatio, target, met };
}
