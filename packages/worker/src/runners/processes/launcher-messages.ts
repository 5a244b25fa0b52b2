export type Environment = Record<string, string | undefined>;

/** How a tree is known, and until when it may run. `runUntil` is by the monotonic clock, and null is for ever. */
export interface TreeTerms {
  mark: string;
  runUntil: number | null;
}

export interface LaunchOrder {
  file: string;
  argv0: string;
  args: string[];
  cwd: string;
  /** What this run has beyond its task's variables. Null takes one of those out. */
  env: Record<string, string | null>;
  /** Removed by the launcher if the worker dies. */
  folder: string;
  /** Where the launcher keeps its pipes. */
  scratchDir: string | undefined;
  /** With this, standard output is returned apart, and cut off after so many bytes. */
  captureBytes: number | undefined;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  captured: string;
  /** Whether it was seen to have a handler for SIGTERM, with which it can choose its exit code in a shutdown. */
  handlesSigterm: boolean;
  /** Whether a signal reached descendants that were still at work after it had exited. It cannot vouch for those. */
  wereLeftoversSignalled: boolean;
}

export type ToLauncher =
  /** The task's variables, for the programs that start from now on. */
  | { type: 'inherit'; env: Environment }
  | { type: 'start'; id: number; terms: TreeTerms; order: LaunchOrder }
  /** Takes on a tree that the worker has started itself. */
  | { type: 'guard'; id: number; terms: TreeTerms; pid: number }
  | { type: 'allow'; id: number; runUntil: number | null }
  | { type: 'signal'; id: number; signal: NodeJS.Signals; to: 'group' | 'tree' }
  /** A guarded tree's leader has ended, so the rest of it is to be killed. */
  | { type: 'clear'; id: number };

export type FromLauncher =
  | { type: 'started'; id: number; pid: number }
  | { type: 'unstartable'; id: number; code: string | undefined; message: string }
  | { type: 'output'; id: number; text: string }
  /** No process of the tree is left. A guarded tree has no `exit`. */
  | { type: 'ended'; id: number; exit?: Exit }
  /** The launcher itself was signalled, as an init system signals all of a service's processes. */
  | { type: 'shutdown'; withDescendants: number[] };
