import type { TeamRules } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';

export const TEAMS_KEY = 'sb:{teams}';
export const DEFAULT_TEAM = 'default';

export type StoredRules = TeamRules & { isDeleted: boolean };

/** A team with no stored rules, as `default` is at first, has no limits. */
export function parseRules(name: string, text: string | null): StoredRules {
  const { tasks = '*', maxWidth = null, maxLiveJobs = null, deleted = false } = JSON.parse(text || '{}');
  return { name, tasks: tasks ? tasks.split(' ') : [], maxWidth, maxLiveJobs, isDeleted: deleted };
}

export const noSuchTeam = (name: string): SpotbatchError =>
  new SpotbatchError('not_found', `There is no team "${name}". The admin creates one with \`spotbatch team set\`.`);
