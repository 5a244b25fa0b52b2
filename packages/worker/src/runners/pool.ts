import { openStore, type Store } from '@spotbatch/checkpoint';
import { type Logger, settingsOf } from '@spotbatch/runtime';
import type { Program } from '../programs/prepare.ts';
import { describeTask, type TaskDescription } from '../tasks/description.ts';
import { loadTask, type TaskSource } from '../tasks/load.ts';
import type { AssignedJob, Assignment } from './assignment.ts';
import { usableCores } from './cores.ts';
import { FunctionPool } from './functions/function-pool.ts';
import type { LoadedFile } from './functions/messages.ts';
import { InProcessRunner } from './in-process-runner.ts';
import { retireIdleLaunchers } from './processes/launchers.ts';
import { programTask } from './programs/program-run.ts';
import type { FleetFacts } from './protocol.ts';

export interface PoolSetting {
  tasks: TaskSource;
  /** The address of the checkpoint store. */
  checkpoints: string | undefined;
  scratchDir: string | undefined;
  facts: FleetFacts;
  log: Logger;
}

/** All of a worker's runners: processes for a task file's functions, and one in this process for each one-shot program. */
export class RunnerPool {
  readonly #setting: PoolSetting;
  readonly #store: Store | undefined;
  readonly #functions: FunctionPool | undefined;
  readonly #programs = new Map<TaskDescription, InProcessRunner>();

  constructor(setting: PoolSetting) {
    const { tasks, checkpoints, scratchDir, facts, log } = setting;
    this.#setting = setting;
    this.#store = checkpoints ? openStore(checkpoints) : undefined;
    if (!('file' in tasks)) return;
    const load = { file: tasks.file, echo: tasks.echo ?? false, checkpoints, scratchDir, log: settingsOf(log) };
    this.#functions = new FunctionPool({ load, cores: usableCores(), facts, log });
  }

  /** The processes that run functions. */
  get size(): number {
    return this.#functions?.size ?? 0;
  }

  get facts(): FleetFacts {
    return this.#setting.facts;
  }

  async load(): Promise<LoadedFile> {
    const { tasks } = this.#setting;
    if ('file' in tasks) return (this.#functions as FunctionPool).load();
    return { tasks: [describeTask(loadTask(tasks.name, tasks.program, tasks.echo))], files: [] };
  }

  /** `attempts` are all of `job`. */
  assign(job: AssignedJob, attempts: Assignment[]): void {
    const { task } = job;
    if (task.program) this.#runnerOf(task, task.program).start(attempts);
    else this.#functions?.assign(job, attempts);
  }

  #runnerOf(task: TaskDescription, program: Program): InProcessRunner {
    let runner = this.#programs.get(task);
    if (!runner) {
      const { log, scratchDir, facts } = this.#setting;
      const runnable = { ...task, run: programTask(program) };
      runner = new InProcessRunner({ task: runnable, log, store: this.#store, scratchDir, facts });
      this.#programs.set(task, runner);
    }
    return runner;
  }

  /** The job's lease has closed. */
  forget(job: AssignedJob): void {
    if (job.task.program) this.#programs.get(job.task)?.forget(job);
    else this.#functions?.forget(job);
  }

  tellFacts(facts: FleetFacts): void {
    this.#setting.facts = facts;
    this.#functions?.tellFacts(facts);
    for (const runner of this.#programs.values()) runner.send({ type: 'fleet', facts });
  }

  tick(at: number, elapsedMs: number): void {
    this.#functions?.tick(at, elapsedMs);
    for (const runner of this.#programs.values()) runner.send({ type: 'ping' });
  }

  retireIdle(): void {
    this.#functions?.retireIdle();
    retireIdleLaunchers();
  }

  /** Resolves once every runner has ended its attempts and torn down. Their processes are killed at `deadline`. */
  async close(deadline: number): Promise<void> {
    await this.#functions?.close(deadline);
  }

  /** Resolves once the programs that have ended are tidied up after. */
  async tidied(): Promise<void> {
    await Promise.all([...this.#programs.values()].map((runner) => runner.tidied()));
  }
}
