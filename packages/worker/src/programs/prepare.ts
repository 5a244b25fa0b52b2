import { statSync } from 'node:fs';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import which from 'which';
import { z } from 'zod';
import type { Environment } from '../runners/processes/launcher-messages.ts';
import { findInjection } from './arguments.ts';

const text = z.string({ error: 'must be text' });
const flag = z.boolean({ error: 'must be true or false' });

/** What a command has beyond the options of any task. */
export const programFields = {
  program: text.min(1, { error: 'must name a program' }),
  args: z.array(text, { error: 'must be a list, with one entry for each argument' }).default([]),
  cwd: text.default('.'),
  env: z.record(text, text.optional(), { error: 'must map names to text' }).default({}),
  resumable: flag.optional(),
  stopSignal: z
    .custom<NodeJS.Signals>((name) => Object.hasOwn(constants.signals, String(name)), {
      error: 'must name a signal, such as SIGTERM',
    })
    .optional(),
  migrateFrom: z
    .array(z.union([text, z.number(), z.null()], { error: 'must be a version' }), {
      error: 'must be a list of versions',
    })
    .default([]),
  capture: flag.default(false),
  inputFiles: flag.default(false),
  allowDashes: flag.default(false),
};

type ProgramFields = z.output<z.ZodObject<typeof programFields>>;

export interface Program extends ProgramFields {
  /** Where the program was found. */
  file: string;
  /** The program's whole environment. */
  env: Environment;
  echo: boolean;
}

/**
 * A program's environment: the worker's variables, then the task's own. The worker's SPOTBATCH_ variables are left out,
 * as they hold its tokens and the address of Redis.
 */
function taskEnvironment(own: Environment): Environment {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('SPOTBATCH_'));
  // Python holds back what it prints to a pipe, and loses it when it is killed.
  return { PYTHONUNBUFFERED: '1', ...Object.fromEntries(inherited), ...own };
}

/**
 * Checks a program's arguments and folder, and finds its file. A fault found here stops the worker from starting,
 * rather than failing a job later.
 */
export function prepareProgram(task: string, fields: ProgramFields, echo: boolean): Program {
  const refuse = (fault: string) => new SpotbatchError('invalid_input', `Invalid task "${task}": ${fault}.`);
  const { program, args } = fields;
  const injection = findInjection(program, args);
  if (injection) throw refuse(injection);

  const cwd = resolve(fields.cwd);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw refuse(`its cwd, ${cwd}, is not a directory`);
  const env = taskEnvironment(fields.env);
  const isPath = program.includes('/');
  const file = which.sync(isPath ? resolve(cwd, program) : program, { path: env.PATH, nothrow: true });
  if (file) return { ...fields, file: resolve(file), cwd, env, echo };

  const fault = isPath
    ? `${resolve(cwd, program)} is not an executable file`
    : `there is no program "${program}" on PATH`;
  const remedy = /\s/.test(program)
    ? 'No shell reads it, so give each argument apart'
    : isPath
      ? 'Check the path, and that it has the x permission'
      : `Install it, or write ./${program} for one in the working directory`;
  throw refuse(`${fault}. ${remedy}`);
}
