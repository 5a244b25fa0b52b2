import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { ErrorRule, Command as ProgramTask } from '@spotbatch/worker/task';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { milliseconds } from './flags.ts';

const HELP_GROUP = 'A program, after --:';
const RULE = /^(\d+(?:,\d+)*)=(retry|retry-free|fail-unit|fail-job)$/;

export interface ProgramFlags {
  task?: string;
  resumable?: boolean;
  saveEvery?: string;
  stopSignal?: NodeJS.Signals;
  lease?: string;
  capture?: boolean;
  onExit?: ErrorRule[];
  inputFiles?: boolean;
  allowDashes?: boolean;
}

const durationText = (text: string): string => `${milliseconds(text)}ms`;

function ruleValue(text: string, earlier: ErrorRule[] = []): ErrorRule[] {
  const [, codes, action] = RULE.exec(text) ?? [];
  if (codes) return [...earlier, { exitCodes: codes.split(',').map(Number), action: action as ErrorRule['action'] }];
  throw new InvalidArgumentError('It must be exit codes, = and one of retry, retry-free, fail-unit and fail-job.');
}

const programOptions = () => [
  new Option('--task <name>', 'the name of the task that it is'),
  new Option('--resumable', 'it saves and stops when asked to through SPOTBATCH_CONTROL'),
  new Option('--save-every <duration>', 'a fixed interval for that; implies --resumable').argParser(durationText),
  new Option('--stop-signal <signal>', 'send this as soon as it has to stop, such as SIGTERM'),
  new Option('--lease <duration>', 'how soon a dead worker is noticed (default: 10s)').argParser(durationText),
  new Option('--capture', "make its standard output the unit's result"),
  new Option('--on-exit <codes=action>', 'such as 2,3=fail-unit; repeat it for more rules').argParser(ruleValue),
  new Option('--input-files', 'give it item and params as files, not variables'),
  new Option('--allow-dashes', 'let an item begin an argument with -'),
];

/** The flags of the commands that take `-- PROGRAM ARGS`. */
export function addProgramFlags(command: Command): Command {
  for (const option of programOptions()) command.addOption(option.helpGroup(HELP_GROUP));
  return command;
}

export const wrongCall = (message: string) => new SpotbatchError('invalid_input', message);

/** Splits a command's operands into the file before `--` and the program after it. Either may be absent. */
export function readOperands(operands: string[], flags: ProgramFlags): { file?: string; program?: ProgramTask } {
  // Commander drops the `--`, and with it the difference between a file and a program.
  const dashes = process.argv.indexOf('--');
  const words = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  const [file, extra] = operands.slice(0, operands.length - words.length);
  if (extra !== undefined) {
    throw wrongCall(
      `"${extra}" is one argument too many. A program and its arguments go after --, as in: -- gzip -k {}`,
    );
  }
  const [program, ...args] = words;
  if (program === undefined) {
    const stray = programOptions().find((option) => option.attributeName() in flags);
    if (stray) throw wrongCall(`${stray.long} is for a program, which goes after --, as in: -- python3 train.py`);
    return { file };
  }
  const { resumable, saveEvery, stopSignal, lease, capture, onExit, inputFiles, allowDashes } = flags;
  const checkpoint = saveEvery === undefined ? undefined : { every: saveEvery };
  const options = { resumable, checkpoint, stopSignal, lease, capture, onError: onExit, inputFiles, allowDashes };
  return { file, program: { program, args, ...options } };
}
