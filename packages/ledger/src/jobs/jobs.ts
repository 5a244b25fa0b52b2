import type { JobPlan, JobStatus } from '@spotbatch/protocol';
import type { JobRef } from '../keys.ts';
import type { Parts } from '../parts.ts';
import { describeJob } from '../queries/status.ts';
import { type Control, control } from './control.ts';
import { keepForHeirs, noteHeir } from './heirs.ts';
import { findResumeChain } from './resume-sources.ts';
import type { StoredJob } from './stored-job.ts';
import { findDependencies, type NewJob, submit } from './submit.ts';
import type { Upkeep } from './upkeep.ts';

/** The ledger's face for starting and steering jobs. */
export class Jobs {
  readonly #parts: Parts;
  readonly #upkeep: Upkeep;

  constructor(parts: Parts, upkeep: Upkeep) {
    this.#parts = parts;
    this.#upkeep = upkeep;
  }

  /** Throws what `submit` would for the jobs in `after` and `resumeFrom`, and stores nothing. */
  async check(job: JobRef & { plan: JobPlan }): Promise<void> {
    await findDependencies(this.#parts, job);
    await findResumeChain(this.#parts.connection, job);
  }

  async submit(spec: NewJob): Promise<{ status: JobStatus; created: boolean }> {
    const resumes = await findResumeChain(this.#parts.connection, spec);
    await noteHeir(this.#parts, spec, resumes.toKeep);
    const { job, created } = await submit(this.#parts, this.#upkeep, { ...spec, resumes });
    return { status: await describeJob(this.#parts, job, created), created };
  }

  /** Whether a job whose retention has ended must stay, as another may still resume from it. */
  keepForHeirs(job: StoredJob): Promise<boolean> {
    return keepForHeirs(this.#parts, job);
  }

  async control(ref: JobRef, action: Control): Promise<JobStatus> {
    return describeJob(this.#parts, await control(this.#parts, this.#upkeep, ref, action));
  }
}
