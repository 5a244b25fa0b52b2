import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Seeded choices. A seed fixes what is tried, but not how the processes' steps interleave. */
export function seededRandom(seed) {
  const source = mersenne(seed);
  const between = (least, most) => uniformInt(source, least, most);
  return {
    between,
    pick: (list) => list[between(0, list.length - 1)],
    oneIn: (odds) => between(1, odds) === 1,
    fork: () => seededRandom(between(0, 2 ** 31 - 1)),
  };
}
