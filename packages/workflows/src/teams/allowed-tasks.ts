import type { TeamRules } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';

export const allowsTask = ({ tasks }: TeamRules, task: string): boolean =>
  tasks.some((pattern) => (pattern.endsWith('*') ? task.startsWith(pattern.slice(0, -1)) : task === pattern));

export const describeForbiddenTask = (rules: TeamRules, task: string): string =>
  `Team "${rules.name}" may not submit the task "${task}". Its tasks are: ${rules.tasks.join(', ') || 'none'}`;

export function checkTask(rules: TeamRules, task: string): void {
  if (allowsTask(rules, task)) return;
  throw new SpotbatchError('forbidden', `${describeForbiddenTask(rules, task)}. Ask the admin to allow it.`);
}
