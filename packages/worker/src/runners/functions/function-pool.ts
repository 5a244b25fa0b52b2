import { randomUUID } from 'node:crypto';
import type { Logger } from '@spotbatch/runtime';
import { now } from '../../clock.ts';
import type { AssignedJob, Assignment } from '../assignment.ts';
import type { FleetFacts } from '../protocol.ts';
import { FunctionRunner } from './function-runner.ts';
import { MOST_EXTRA_RUNNERS } from './group-size.ts';
import type { LoadedFile, LoadSettings } from './messages.ts';
import { RunnerGroup } from './runner-group.ts';

const RETIRE_IDLE_MS = 30_000;

export interface FunctionPoolSetting {
  load: Omit<LoadSettings, 'version'>;
  cores: number;
  facts: FleetFacts;
  log: Logger;
}

/** All the runners of a worker's task file. */
export class FunctionPool {
  readonly #setting: FunctionPoolSetting;
  /** By team and task. */
  readonly #groups = new Map<string, RunnerGroup>();
  /** Every runner whose process has not yet ended. */
  readonly #runners = new Set<FunctionRunner>();
  /** It has loaded the task file, and belongs to no group yet. */
  #spare: FunctionRunner | undefined;
  #version = '';

  constructor(setting: FunctionPoolSetting) {
    this.#setting = setting;
  }

  get size(): number {
    return this.#runners.size;
  }

  /** Loads the task file as it is now. If that works, the runners of earlier loads retire. */
  async load(): Promise<LoadedFile> {
    const version = randomUUID();
    const runner = this.#spawn(version);
    const loaded = await runner.loaded;
    this.#version = version;
    for (const other of this.#runners) if (other !== runner) other.retire();
    this.#spare = runner;
    if (!loaded.tasks.some(({ program }) => !program)) runner.retire();
    for (const group of this.#groups.values()) group.resume();
    return loaded;
  }

  /** `attempts` are all of `job`. */
  assign({ task, description: { team } }: AssignedJob, attempts: Assignment[]): void {
    const key = `${team} ${task.name}`;
    let group = this.#groups.get(key);
    if (!group) {
      const { cores } = this.#setting;
      group = new RunnerGroup({
        cores,
        stallMs: task.lease,
        newRunner: () => this.#newRunner(task.name, team),
      });
      this.#groups.set(key, group);
    }
    group.add(attempts);
  }

  forget(job: AssignedJob): void {
    for (const runner of this.#runners) runner.forget(job);
  }

  tellFacts(facts: FleetFacts): void {
    this.#setting.facts = facts;
    for (const runner of this.#runners) if (runner.hasSetUp) runner.send({ type: 'fleet', facts });
  }

  tick(at: number, elapsedMs: number): void {
    for (const [key, group] of this.#groups) {
      group.tick(at, elapsedMs);
      if (group.runners.length === 0 && !group.hasWaiting) this.#groups.delete(key);
    }
  }

  /** The runner that worked last stays, so that a worker's next job need not wait for one to start and set up. */
  retireIdle(): void {
    for (const group of this.#groups.values()) group.endUnwantedSetups();
    const isIdle = ({ state, attempts }: FunctionRunner) => state === 'serving' && attempts.size === 0;
    const idle = [...this.#runners].filter(isIdle).sort((a, b) => b.idleSince - a.idleSince);
    const keepsOne = idle.length === this.#runners.size;
    for (const [rank, runner] of idle.entries()) {
      const isSurplus = rank >= this.#setting.cores + MOST_EXTRA_RUNNERS;
      if (isSurplus || (now() - runner.idleSince > RETIRE_IDLE_MS && !(keepsOne && rank === 0))) runner.retire();
    }
  }

  /** Each runner tears down once its attempts have ended, and is killed at `deadline`. Resolves when all have gone. */
  async close(deadline: number): Promise<void> {
    for (const runner of this.#runners) runner.retireBy(deadline);
    await Promise.all([...this.#runners].map(({ gone }) => gone));
  }

  #newRunner(task: string, team: string): FunctionRunner {
    const runner = this.#spare?.state === 'starting' ? this.#spare : this.#spawn(this.#version);
    this.#spare = undefined;
    runner.loaded.then(
      () => runner.state === 'starting' && runner.send({ type: 'serve', task, team, facts: this.#setting.facts }),
      // The group hears of this when the runner has gone.
      () => {},
    );
    return runner;
  }

  #spawn(version: string): FunctionRunner {
    const { load, log } = this.#setting;
    const runner = new FunctionRunner({ ...load, version }, log);
    this.#runners.add(runner);
    void runner.gone.then(() => this.#runners.delete(runner));
    return runner;
  }
}
