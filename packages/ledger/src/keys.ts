/** A job's name. Ids are unique within a team. */
export interface JobRef {
  team: string;
  id: string;
}

/** An id can be used again once its job is deleted. The incarnation tells the two jobs apart. */
export interface JobIncarnation extends JobRef {
  incarnation: number;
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

/** Matches all the job's keys, for a message that sends an admin to look at them. */
export const keyPatternOf = (job: JobRef): string => `${jobKey(job)}*`;

/** A job's entry is its name in the catalog and in other shared keys. Entries sort by the job's age. */
export const entryOf = (job: JobIncarnation): string => `${String(job.incarnation).padStart(16, '0')} ${pathOf(job)}`;

export function parseEntry(entry: string): JobIncarnation {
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
