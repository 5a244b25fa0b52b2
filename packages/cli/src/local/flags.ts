import type { JobFlags } from '../job-flags.ts';
import type { ProgramFlags } from '../program-flags.ts';

/** The flags that `dev` and `run` share. */
interface LocalFlags {
  dir: string;
  concurrency?: number;
  drainTimeout?: number;
  checkpoints?: string;
}

export interface DevFlags extends LocalFlags {
  port?: number;
  token?: string;
}

export interface RunFlags extends LocalFlags, JobFlags, ProgramFlags {
  tasks?: string;
  fresh?: boolean;
  retry?: boolean;
  json?: boolean;
}
