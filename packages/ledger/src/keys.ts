/** A job's name. Ids are unique within a team. */
export interface JobRef {
  team: string;
  id: string;
}

/** Teams and ids hold no braces, spaces or slashes, so they cannot break out of a key or an entry. */
export const pathOf = (job: JobRef): string => `${job.team}/${job.id}`;

export function refOf(path: string): JobRef {
  const [team = '', id = ''] = path.split('/');
  return { team, id };
}

/** Every other key of the job is this one plus a suffix, and so has its hash tag. */
export const jobKey = (job: JobRef): string => `sb:job:{${pathOf(job)}}`;
export const refOfKey = (key: string): JobRef => refOf(key.slice('sb:job:{'.length, -1));

/** An id can be used again once its job is deleted; the incarnation tells the two apart. Entries sort by age. */
export const entryOf = (job: JobRef & { incarnation: number }): string =>
  `${String(job.incarnation).padStart(16, '0')} ${pathOf(job)}`;

export function parseEntry(entry: string): JobRef & { incarnation: number } {
  const [incarnation, path = ''] = entry.split(' ');
  return { ...refOf(path), incarnation: Number(incarnation) };
}

export const KEYS = {
  format: 'sb:format',
  catalog: 'sb:{catalog}',
  due: 'sb:{catalog}:due',
  intents: 'sb:{catalog}:intents',
  names: 'sb:{names}',
  workers: 'sb:{workers}',
  slotsPrefix: 'sb:slots',
  /** The channel on which scripts announce the key of a job that has ended or needs a coordinator. */
  jobsChannel: 'sb:jobs',
} as const;
