/** A schedule's name, which is unique within a team. */
export interface ScheduleRef {
  team: string;
  name: string;
}

export const schedulePath = ({ team, name }: ScheduleRef): string => `${team}/${name}`;

export function scheduleRefOf(path: string): ScheduleRef {
  const [team = '', name = ''] = path.split('/');
  return { team, name };
}

/** The keys of the schedule's history and gaps are this key plus a suffix, and so have its hash tag. */
export const scheduleKey = (ref: ScheduleRef): string => `sb:schedule:{${schedulePath(ref)}}`;

export const SCHEDULE_KEYS = {
  index: 'sb:{schedules}',
  names: 'sb:{schedules}:names',
  due: 'sb:{schedules}:due',
  alarmsPrefix: 'sb:alarms',
} as const;
