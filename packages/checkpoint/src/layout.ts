import { SpotbatchError } from '@spotbatch/protocol';

export interface JobAddress {
  team: string;
  job: string;
  /** Tells apart the jobs that have had this id. */
  incarnation: string;
}

export interface UnitAddress extends JobAddress {
  unit: number;
}

/** One try at publishing: `save` counts up within the attempt that holds `fence`. */
export interface SaveId {
  fence: number;
  save: number;
}

/** Temporary keys have a tree of their own, so that one lifecycle rule on a bucket can expire them all. */
export type Area = 'jobs' | 'tmp';

function segment(name: string, text: string): string {
  if (/^[\w-][\w.:@-]{0,249}$/.test(text)) return text;
  throw new SpotbatchError(
    'invalid_input',
    `The ${name} ${JSON.stringify(text)} cannot be part of a checkpoint's key. Use letters, digits and . _ : @ -`,
  );
}

export const teamPrefix = (team: string, area: Area = 'jobs'): string => `${area}/${segment('team', team)}/`;

export function idPrefix({ team, job }: Omit<JobAddress, 'incarnation'>, area: Area = 'jobs'): string {
  return `${teamPrefix(team, area)}${segment('job id', job)}/`;
}

export function jobPrefix(job: JobAddress, area: Area = 'jobs'): string {
  return `${idPrefix(job, area)}${segment('incarnation', job.incarnation)}/`;
}

/** Padded, so that a listing goes through units in order. */
export function unitPrefix(address: UnitAddress, area: Area = 'jobs'): string {
  return `${jobPrefix(address, area)}${String(address.unit).padStart(10, '0')}/`;
}

export function objectKey(address: UnitAddress, { fence, save }: SaveId, part: 'state' | 'files' | `${number}.blob`) {
  return `${unitPrefix(address)}${fence}-${save}.${part}`;
}

export const temporaryKey = (key: string) => key.replace(/^jobs/, 'tmp');
export const markerKey = (stateKey: string) => stateKey.replace(/state$/, 'committed');
export const isMarkerKey = (key: string) => key.endsWith('.committed');

/** Undefined for a key that no save wrote. */
export function parseKey(key: string): (SaveId & { unit: number }) | undefined {
  const [, unit, fence, save] = /\/(\d{10})\/(\d+)-(\d+)\.[^/]+$/.exec(key) ?? [];
  return unit === undefined ? undefined : { unit: Number(unit), fence: Number(fence), save: Number(save) };
}

/** Whether `key` was written by a later attempt than `other`, or by a later save of the same attempt. */
export function isLaterSave(key: string, other: string): boolean {
  const [a, b] = [parseKey(key), parseKey(other)];
  return a !== undefined && b !== undefined && (a.fence - b.fence || a.save - b.save) > 0;
}
