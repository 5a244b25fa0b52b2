// What the runner of a task file and its dispatcher say beyond the common protocol, to set the runner up and to end it.
import type { ErrorCode, TaskError } from '@spotbatch/protocol';
import type { LogSettings } from '@spotbatch/runtime';
import type { TaskDescription } from '../../tasks/description.ts';
import type { FleetFacts, Order, Report } from '../protocol.ts';

export interface LoadSettings {
  file: string;
  /** Runners with the same version run the same code, as the first of them compiled it, whatever happens to the sources. */
  version: string;
  echo: boolean;
  /** The address of the checkpoint store. */
  checkpoints: string | undefined;
  scratchDir: string | undefined;
  log: LogSettings;
}

export type FunctionOrder =
  | Order
  | ({ type: 'load' } & LoadSettings)
  /** From here on the runner belongs to this task and team. */
  | { type: 'serve'; task: string; team: string; facts: FleetFacts }
  | { type: 'retire'; withinMs: number };

export interface LoadedFile {
  tasks: TaskDescription[];
  /** The source files that were read. */
  files: string[];
}

export type FunctionReport =
  | Report
  | ({ type: 'loaded' } & LoadedFile)
  | { type: 'unloadable'; code: ErrorCode; message: string }
  /** The task file's `setup` is over. */
  | { type: 'serving' }
  /** The process is about to end, because of an error that nothing caught. */
  | { type: 'crashing'; error: TaskError }
  /** The process got a signal that asks it to end, and waits to be retired. */
  | { type: 'signalled' }
  /** The transfer thread has ended, and `threadCalls` with it. Saves now need the task's thread, so the runner should retire. */
  | { type: 'threadEnded' }
  | { type: 'log'; line: string };
