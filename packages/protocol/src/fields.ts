import { z } from 'zod';
import { DURATION_PATTERN, formatDuration, LONGEST_DURATION_MS, parseDuration } from './duration.ts';
import { LIMITS } from './limits.ts';

export function wholeNumber(min: number, max: number, remedy = '') {
  const error = `must be a whole number from ${min} to ${max}${remedy && `. ${remedy}`}`;
  return z.int({ error, abort: true }).min(min, { error }).max(max, { error });
}

/** Text such as `30s`, read as milliseconds. */
export function duration(minMs = 0, maxMs = LONGEST_DURATION_MS) {
  const error = 'must be a duration with a unit, such as 500ms, 30s, 15m, 1h30m or 7d';
  return z
    .union([z.string().regex(DURATION_PATTERN, { error }), z.literal(0)], { error })
    .transform((text) => parseDuration(String(text)) ?? Number.NaN)
    .refine((ms) => ms >= minMs && ms <= maxMs, {
      error: `must be from ${formatDuration(minMs)} to ${formatDuration(maxMs)}`,
    });
}

function name(marks: string, maxLength: number) {
  const error = `must be text of 1 to ${maxLength} letters, digits and ${[...marks].join(' ')}, starting with a letter or digit`;
  return z.string({ error }).regex(new RegExp(`^[A-Za-z0-9][A-Za-z0-9${marks}]{0,${maxLength - 1}}$`), { error });
}

export const plainName = name('._-', 100);
export const taskName = name('._/-', 128);
export const exclusiveName = name('._:/-', 128);
export const newJobId = name('._:-', 128);
/** Any job's id. `@` is kept for the runs of schedules, so that no submitted job can take a run's id. */
export const jobId = name('._:@-', 200);

export const width = wholeNumber(1, LIMITS.width, 'It is how many units run at once');

export const labels = z
  .record(
    name('._/-', 63),
    z.string({ error: 'must be text: put it in quotes' }).max(256, { error: 'must be at most 256 characters' }),
    { error: 'must map names (letters, digits and . _ / -) to text' },
  )
  .refine((given) => Object.keys(given).length <= LIMITS.labels, { error: `must be at most ${LIMITS.labels}` });
