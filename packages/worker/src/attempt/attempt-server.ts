import { performance } from 'node:perf_hooks';
import type { Store } from '@spotbatch/checkpoint';
import type { Logger } from '@spotbatch/runtime';
import type { AttemptReport, FleetFacts, JobDescription, Order, Report } from '../runners/protocol.ts';
import { Attempt } from './attempt.ts';
import type { AttemptContext, RunnableTask } from './context.ts';
import { PendingCalls } from './pending-calls.ts';

/** Attempts that compute before their first await get the event loop for this long, and the rest are handed back. */
const STRETCH_MS = 10;
/** Where this many of a job's attempts in a row were this short, a write for each ending would cost as much as the attempt. */
const TINY = { inARow: 100, ms: 0.1 };
const TICK_EVERY_MS = 100;

/** What a runner brings to all its attempts. */
export interface RunnerSetting {
  task: RunnableTask;
  log: Logger;
  store: Store | undefined;
  scratchDir: string | undefined;
  facts: FleetFacts;
}

/** A runner's way to its dispatcher. */
export interface DispatcherLink {
  /** A report that `mayWait` can be sent together with the next. */
  report(report: Report, mayWait?: boolean): void;
  returnsUnstarted: boolean;
  /** When a program's processes are to be suspended. Where the whole runner is suspended instead, never. */
  runUntil(id: number): number;
  threadLink?: AttemptContext['threadLink'];
}

/** Resolves once the promises that are ready have run, without the cost of a turn of the event loop. */
const afterPromises = () => new Promise((resolve) => process.nextTick(resolve));

/** The runner's end of the protocol: it starts attempts as ordered, and passes on orders and answers to them. */
export class AttemptServer {
  readonly #setting: RunnerSetting;
  readonly #link: DispatcherLink;
  readonly #jobs = new Map<number, AttemptContext>();
  readonly #attempts = new Map<number, Attempt>();
  readonly #unstarted: Attempt[] = [];
  readonly #calls = new PendingCalls((call) => this.#link.report(call));
  readonly #tidying = new Set<Promise<unknown>>();
  #isStarting = false;
  #owesPong = false;
  #tiny = { job: 0, inARow: 0 };
  #tickedAt = 0;

  constructor(setting: RunnerSetting, link: DispatcherLink) {
    this.#setting = setting;
    this.#link = link;
  }

  obey(order: Order): void {
    switch (order.type) {
      case 'job':
        this.#jobs.set(order.job, this.#contextFor(order.description));
        break;
      case 'forget':
        this.#jobs.delete(order.job);
        break;
      case 'start':
        for (const description of order.attempts) {
          const attempt = new Attempt(this.#jobs.get(description.job) as AttemptContext, description);
          this.#attempts.set(description.id, attempt);
          this.#unstarted.push(attempt);
        }
        if (!this.#isStarting) void this.#startAll();
        break;
      case 'stop':
        this.#attempts.get(order.id)?.stop(order);
        break;
      case 'abort':
        this.#attempts.get(order.id)?.abort(order.why, order.leaveWithinMs);
        break;
      case 'ping':
        this.#owesPong = true;
        if (!this.#isStarting) this.#pong();
        break;
      case 'fleet':
        this.#setting.facts = order.facts;
        break;
      case 'answer':
        this.#calls.receive(order);
    }
  }

  /** Resolves once the attempts that have ended have pruned their checkpoints and removed their folders. */
  async tidied(): Promise<void> {
    await Promise.all(this.#tidying);
  }

  async #startAll(): Promise<void> {
    this.#isStarting = true;
    // So that the orders which came with these attempts, such as a stop, are obeyed first.
    await undefined;
    let at = performance.now();
    const stretchEnd = at + STRETCH_MS;
    for (let attempt = this.#unstarted.shift(); attempt; attempt = this.#unstarted.shift()) {
      const startedAt = at;
      if (attempt.description.job !== this.#tiny.job) this.#tiny = { job: attempt.description.job, inARow: 0 };
      void attempt.run();
      // An attempt that needs no more than this is reported before the next can block.
      await afterPromises();
      at = performance.now();
      this.#tiny.inARow = at - startedAt < TINY.ms && !this.#attempts.has(attempt.id) ? this.#tiny.inARow + 1 : 0;
      if (this.#link.returnsUnstarted && this.#unstarted.length > 0 && at > stretchEnd) {
        const ids = this.#unstarted.splice(0).map(({ id }) => id);
        for (const id of ids) this.#attempts.delete(id);
        this.#link.report({ type: 'returned', ids });
      }
    }
    this.#isStarting = false;
    if (this.#owesPong) this.#pong();
  }

  /** Pings are the runner's only clock, so an idle runner has no timer. */
  #pong(): void {
    this.#owesPong = false;
    const at = performance.now();
    if (at - this.#tickedAt >= TICK_EVERY_MS) {
      this.#tickedAt = at;
      for (const attempt of this.#attempts.values()) attempt.tick(at);
    }
    this.#link.report({ type: 'pong', busyMs: Math.round(1000 * performance.eventLoopUtilization().active) / 1000 });
  }

  #contextFor(job: JobDescription): AttemptContext {
    const setting = this.#setting;
    let log: Logger | undefined;
    return {
      job,
      task: setting.task,
      store: setting.store,
      scratchDir: setting.scratchDir,
      facts: () => setting.facts,
      log: () => (log ??= setting.log.child({ team: job.team, job: job.id, task: setting.task.name })),
      runUntil: this.#link.runUntil,
      report: (report) => this.#report(report),
      call: (id, method, args) => this.#calls.call(id, method, args),
      threadLink: this.#link.threadLink,
      tidyWith: (work) => {
        this.#tidying.add(work);
        void work.then(() => this.#tidying.delete(work));
      },
    };
  }

  #report(report: AttemptReport): void {
    if (report.type === 'ended') this.#attempts.delete(report.id);
    // The pong that ends this round of starts takes it along.
    const isAmongTiny = this.#isStarting && this.#owesPong && this.#tiny.inARow >= TINY.inARow;
    this.#link.report(report, report.type === 'ended' && isAmongTiny);
  }
}
