export { isoOf, isoOrNull, periodOf, type Span, spanOf, subtract, unite } from './spans.ts';
export type { Timing } from './timetable.ts';
export { jitterOf, preview, previewTriggers, readTiming, shortestInterval, timetableOf } from './timing.ts';
export { collisionIn, growthOf, type Sample } from './trend.ts';
export { readTime } from './zone.ts';
