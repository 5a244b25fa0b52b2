import type { Environment } from './environment.ts';

export interface LaunchOrder {
  file: string;
  argv0: string;
  args: string[];
  cwd: string;
  /** What this run has beyond its task's variables. */
  env: Environment;
  /** Removed by the launcher if the worker dies. */
  folder: string;
  /** With this, standard output is returned apart, and cut off after so many bytes. */
  captureBytes: number | undefined;
  /** The program is frozen while the worker has been silent for longer. */
  silenceMs: number;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  captured: string;
}

export type ToLauncher =
  /** The task's variables, for the programs that start from now on. */
  | { type: 'inherit'; env: Environment }
  | { type: 'start'; id: number; order: LaunchOrder }
  | { type: 'signal'; id: number; signal: NodeJS.Signals }
  | { type: 'pulse' };

export type FromLauncher =
  | { type: 'started'; id: number; pid: number }
  | { type: 'unstartable'; id: number; code: string | undefined; message: string }
  | { type: 'output'; id: number; text: string }
  | { type: 'ended'; id: number; exit: Exit };
