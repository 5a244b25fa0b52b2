import type { JobStatus, MapCell, UnitMap, UnitState } from '@spotbatch/sdk';
import { colorOf } from '../display/states.tsx';
import { count } from '../display/wording.ts';
import { jobPath, unitPath } from '../shell/paths.ts';

export const STATE_ORDER: UnitState[] = ['succeeded', 'running', 'waiting', 'failed', 'pending'];

/**
 * A cell's CSS background: a band for each state, in proportion to its units. Running, waiting and failed units always
 * get a wide band, so that one failure among thousands is still seen.
 */
function backgroundOf(cell: MapCell): string {
  const states = STATE_ORDER.filter((state) => cell[state] > 0);
  const units = states.reduce((sum, state) => sum + cell[state], 0);
  const weights = states.map((state) =>
    Math.max(cell[state] / units, state === 'succeeded' || state === 'pending' ? 0 : 1),
  );
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  let reached = 0;
  const bands = states.map((state, at) => {
    reached += weights[at] ?? 0;
    return `${colorOf(state)} 0 ${(100 * reached) / total}%`;
  });
  return `linear-gradient(to right, ${bands.join(', ')})`;
}

function describe(cell: MapCell, first: number, last: number): string {
  const states = STATE_ORDER.filter((state) => cell[state] > 0);
  if (first === last) return `Unit ${first}: ${states[0]}`;
  return `Units ${count(first)} to ${count(last)}: ${states.map((state) => `${count(cell[state])} ${state}`).join(', ')}`;
}

/** What the page draws for each cell of a map. A cell of one unit links to that unit, and a larger cell zooms in. */
export function cellsOf(job: Pick<JobStatus, 'team' | 'id'>, map: UnitMap) {
  return map.cells.map((cell, at) => {
    const first = map.from + at * map.cellSize;
    const to = Math.min(map.to, first + map.cellSize);
    const path = map.cellSize === 1 ? unitPath(job, first) : `${jobPath(job)}?from=${first}&to=${to}`;
    return { first, path, text: describe(cell, first, to - 1), background: backgroundOf(cell) };
  });
}
