import { expect, test } from 'vitest';
import { allowsTask, checkTask } from '../src/teams/allowed-tasks.ts';

const rules = { name: 'books', tasks: ['books/*', 'report'] };

test('a pattern allows a task of exactly its name, or with a star, any that begins so', () => {
  const tasks = ['books/close', 'report', 'reports', 'books', 'other/books/close'];
  expect(tasks.filter((task) => allowsTask(rules, task))).toEqual(['books/close', 'report']);
});

test("a refusal names the task and the team's own", () => {
  expect(() => checkTask(rules, 'pay')).toThrow('may not submit the task "pay". Its tasks are: books/*, report.');
});
