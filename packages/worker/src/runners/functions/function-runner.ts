import type { Duplex } from 'node:stream';
import type { TaskError } from '@spotbatch/protocol';
import { formatDuration } from '@spotbatch/protocol/duration';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { type Logger, writeLine } from '@spotbatch/runtime';
import { interrupted } from '../../attempt/failure.ts';
import { NEVER, now } from '../../clock.ts';
import type { Assignment } from '../assignment.ts';
import { lineOf, readMessages } from '../lines.ts';
import { type Call, DESCRIPTORS } from '../protocol.ts';
import { Runner } from '../runner.ts';
import { describeExit } from './crash.ts';
import { GuardedProcess } from './guarded-process.ts';
import type { FunctionOrder, FunctionReport, LoadedFile, LoadSettings } from './messages.ts';
import { RunnerLoad } from './runner-load.ts';
import { spawnRunner } from './spawn-runner.ts';

/** How long a runner that has no more work gets for `teardown` and the task's handlers, outside a drain. */
const RETIRE_MS = 30_000;
/** A setup that takes longer is taken to hang. */
const SETUP_MS = 600_000;
/** A launcher needs a moment to tell whom a shutdown has signalled. */
const SHUTDOWN_NEWS_MS = 200;

type EndingReport = Extract<FunctionReport, { type: 'ended' }>;

/** What a runner tells the group that it belongs to. */
export interface RunnerListener {
  /** It may be able to take attempts that it could not take before. */
  changed(): void;
  returned(attempts: Assignment[]): void;
  /** An attempt succeeded that had the runner to itself, and kept it from answering for up to `blockedMs`. */
  succeededAlone(blockedMs: number): void;
}

/** The dispatcher's end of a process that runs a task file's functions. */
export class FunctionRunner extends Runner {
  readonly load = new RunnerLoad();
  /** Rejects with why the task file cannot be loaded. */
  readonly loaded: Promise<LoadedFile>;
  /** Resolves once the process has ended, with the cause unless it was told to end. */
  readonly gone: Promise<TaskError | undefined>;
  /** `retiring`: it takes no more attempts, and finishes those that it has. */
  state: 'starting' | 'serving' | 'retiring' | 'ending' = 'starting';
  hasSetUp = false;
  loadError: SpotbatchError | undefined;
  listener: RunnerListener | undefined;
  /** Set for a runner that is kept for attempts which must run apart: the most that it may ever be given. */
  shareLimit: number | undefined;
  /** The attempts that it has ever started. */
  served = 0;
  startedLastAt = 0;
  idleSince = now();
  readonly #process: GuardedProcess;
  readonly #orders: Duplex | undefined;
  readonly #log: Logger;
  /** Attempts that were given up on, and whose code may still run. */
  readonly #abandoned = new Set<number>();
  /** Endings that wait for news of a shutdown. */
  readonly #heldEndings = new Set<EndingReport>();
  #onLoaded!: { resolve(file: LoadedFile): void; reject(error: Error): void };
  #crash: TaskError | undefined;
  /** When it last had more than one attempt. */
  #sharedAt = Number.NEGATIVE_INFINITY;
  #longestSilenceMs = 0;
  #killAt = NEVER;
  #killTimer: NodeJS.Timeout | undefined;

  constructor(settings: LoadSettings, log: Logger) {
    super();
    this.#process = new GuardedProcess(spawnRunner(settings.echo));
    const { child, exited } = this.#process;
    this.#log = log.child({ runner: child.pid });
    this.loaded = new Promise((resolve, reject) => {
      this.#onLoaded = { resolve, reject };
    });
    this.loaded.catch(() => {});
    this.gone = exited.then(({ code, signal }) => this.#exited(this.#crash ?? describeExit(code, signal)));
    // A process that could not be started may have no pipes.
    this.#orders = (child.stdio?.[DESCRIPTORS.orders] as Duplex | undefined)?.on('error', () => {});
    const reports = (child.stdio?.[DESCRIPTORS.reports] as Duplex | undefined)?.on('error', () => {});
    if (reports)
      readMessages<FunctionReport>(
        reports,
        (report) => this.#hear(report),
        () => this.#process.kill(),
      );
    const calls = (child.stdio?.at(DESCRIPTORS.threadCalls) as Duplex | undefined)?.on('error', () => {});
    if (calls)
      readMessages<Call>(
        calls,
        async (call) => calls.write(lineOf(await this.answer(call))),
        () => this.#process.kill(),
      );
    this.send({ type: 'load', ...settings });
  }

  /** Whether it can be given attempts now. */
  get isAvailable(): boolean {
    return this.state === 'serving' && !this.load.isPinged;
  }

  get silentMs(): number {
    return this.load.silentMs;
  }

  get busyMs(): number {
    return this.load.busyMs;
  }

  get isSuspended(): boolean {
    return now() >= this.#process.runUntil;
  }

  send(...orders: FunctionOrder[]): void {
    this.#orders?.write(lineOf(orders));
  }

  ping(): void {
    if (this.load.isPinged) return;
    this.load.pinged(now(), this.attempts.size > 0);
    this.send({ type: 'ping' });
  }

  override start(attempts: Assignment[]): void {
    this.startedLastAt = now();
    if (this.attempts.size === 0) this.#longestSilenceMs = 0;
    let { runUntil } = this.#process;
    for (const { job } of attempts) runUntil = Math.min(runUntil, job.runUntil);
    this.#process.allowUntil(runUntil);
    this.load.pinged(this.startedLastAt, true);
    this.served += attempts.length;
    super.start(attempts, { type: 'ping' });
  }

  tick(at: number, elapsedMs: number): void {
    if (this.state === 'starting' && at - this.idleSince > SETUP_MS) {
      const message = `The task file's setup did not end within ${formatDuration(SETUP_MS)}`;
      this.#crash = { name: 'TimeoutError', code: 'setup_timeout', message };
      this.#process.kill();
    }
    const holding = [...this.attempts.values()].filter(({ job }) => !job.isRevoked);
    // A runner whose attempts were all reaped while it was suspended is not woken for them.
    if (holding.length > 0 || this.attempts.size === 0) {
      this.#process.allowUntil(holding.reduce((until, { job }) => Math.min(until, job.runUntil), NEVER));
    }
    if (!this.isSuspended) this.load.tick(at, elapsedMs);
    this.#longestSilenceMs = Math.max(this.#longestSilenceMs, this.load.silentMs);
  }

  /** Ends a runner that has stopped answering, unless its silence holds up nobody but the one attempt that causes it. */
  endIfHoldingUp(): void {
    const suspects = this.attempts.size + this.#abandoned.size;
    if (this.state === 'ending' || (suspects === 1 && this.attempts.size === 1)) return;
    this.#log.warn(
      { attempts: this.attempts.size, silentMs: Math.round(this.load.silentMs) },
      'ending a runner that is stuck',
    );
    this.kill();
    this.#endHeld();
    this.#runApart('An attempt on its runner blocked the others', suspects);
  }

  /** It takes no more attempts, and ends once it has none. */
  retire(): void {
    if (this.state !== 'ending') this.state = 'retiring';
    this.#endIfDone();
  }

  /** As `retire`, and it is killed at `deadline`. */
  retireBy(deadline: number): void {
    if (deadline < this.#killAt) {
      this.#killAt = deadline;
      clearTimeout(this.#killTimer);
      this.#killTimer = setTimeout(() => this.#killAtDeadline(), deadline - now());
    }
    this.retire();
  }

  kill(): void {
    this.state = 'ending';
    this.#process.kill();
  }

  wasSharedSince(time: number): boolean {
    // What blocks a runner that has had other attempts may be a timer that one of those left behind.
    return this.#hadSeveralSince(time) || (this.served > 1 && this.load.isBlocked);
  }

  #hadSeveralSince(time: number): boolean {
    return this.#sharedAt >= time || this.attempts.size + this.#abandoned.size > 1;
  }

  suspendsAt(): number {
    return this.#process.runUntil;
  }

  /** The only way to end code that ignores its signal is to end its process, once the other attempts have finished. */
  abandon(attempt: Assignment): void {
    this.#log.warn(
      { unit: attempt.description.index },
      'an attempt ignored its signal, so its runner will be replaced',
    );
    this.#abandoned.add(attempt.description.id);
    this.retire();
    this.release(attempt);
    this.listener?.changed();
  }

  protected override released(): void {
    if (this.attempts.size > 0) {
      this.#sharedAt = now();
      return;
    }
    this.idleSince = now();
    this.load.emptied(this.idleSince);
    if (this.state === 'retiring') this.#endIfDone();
  }

  #hear(report: FunctionReport): void {
    switch (report.type) {
      case 'ended':
        this.#hearEnding(report);
        break;
      case 'pong':
        this.load.answered(report.busyMs, now());
        this.listener?.changed();
        break;
      case 'returned':
        this.#takeBack(report.ids);
        break;
      case 'log':
        writeLine(this.#log, report.line);
        break;
      case 'loaded':
        this.#onLoaded.resolve(report);
        break;
      case 'unloadable':
        this.loadError = new SpotbatchError(report.code, report.message);
        if (this.listener) this.#log.error({ reason: report.message }, 'a runner cannot load the tasks');
        this.#onLoaded.reject(this.loadError);
        this.kill();
        break;
      case 'serving':
        this.hasSetUp = true;
        this.#process.acceptDescendants();
        if (this.state === 'starting') this.state = 'serving';
        this.ping();
        break;
      case 'crashing':
        this.#crash = report.error;
        break;
      case 'signalled':
      case 'threadEnded':
        this.retire();
        this.listener?.changed();
        break;
      default:
        this.receive(report);
    }
  }

  #hearEnding(report: EndingReport): void {
    const attempt = this.attempts.get(report.id);
    this.load.ended(now());
    if (!attempt) return void this.#abandoned.delete(report.id);
    const mayBeInShutdown = attempt.isStopping || this.state === 'retiring';
    // A program's own run sees to both of the hazards below.
    if (mayBeInShutdown && !attempt.job.task.isProgram) {
      if (report.outcome !== 'interrupted') {
        this.#heldEndings.add(report);
        return void setTimeout(() => this.#endInShutdown(report), SHUTDOWN_NEWS_MS);
      }
    } else if (report.outcome === 'succeeded' && !this.#hadSeveralSince(this.startedLastAt)) {
      this.listener?.succeededAlone(this.#longestSilenceMs);
    }
    // What an unfinished attempt has left running would work on beside its successor.
    const mayHaveLeftovers = report.outcome !== 'succeeded' && !attempt.job.task.isProgram;
    if (mayHaveLeftovers && this.#process.hasNewDescendants(attempt.isStopping)) this.retire();
    this.#end(report);
  }

  /** A task may return, or throw, only because a shutdown has ended a process that it was waiting for. */
  #endInShutdown(report: EndingReport): void {
    if (!this.#heldEndings.delete(report)) return;
    const error = { name: 'Interruption', message: 'A shutdown signalled the processes that the task had started' };
    this.#end(this.#process.wereDescendantsSignalled ? { ...report, outcome: 'interrupted', error } : report);
  }

  #end(report: EndingReport): void {
    this.receive(report);
    if (this.attempts.size === 0) this.listener?.changed();
  }

  #takeBack(ids: number[]): void {
    const attempts = ids.flatMap((id) => this.attempts.get(id) ?? []);
    for (const id of ids) this.#abandoned.delete(id);
    for (const attempt of attempts) this.attempts.delete(attempt.description.id);
    this.served -= ids.length;
    for (const attempt of attempts) attempt.place(undefined, now());
    this.listener?.returned(attempts);
    this.#endIfDone();
  }

  #endIfDone(): void {
    if (this.state !== 'retiring' || this.attempts.size > 0) return;
    if (this.#abandoned.size > 0 || this.isSuspended) this.kill();
    else this.#tearDown();
  }

  #tearDown(): void {
    this.state = 'ending';
    this.#process.allowUntil(NEVER);
    this.retireBy(now() + RETIRE_MS);
    this.send({ type: 'retire', withinMs: this.#killAt - now() });
  }

  /** Attempts are left only if the dispatcher was too late to give up on them, which is no fault of theirs. */
  #killAtDeadline(): void {
    this.kill();
    this.#endHeld();
    for (const id of this.attempts.keys()) {
      this.receive({ type: 'ended', id, ...interrupted("The worker's time to drain ran out"), hasLostWork: true });
    }
  }

  /** An attempt that has reported its ending keeps it, whatever becomes of the runner. */
  #endHeld(): void {
    for (const report of this.#heldEndings) this.#endInShutdown(report);
  }

  #runApart(why: string, suspects: number): void {
    const attempts = [...this.attempts.values()];
    this.attempts.clear();
    for (const attempt of attempts) attempt.interruptToRunApart(why, suspects);
  }

  #exited(cause: TaskError): TaskError | undefined {
    const wasTold = this.state === 'ending';
    this.state = 'ending';
    this.#killAt = Number.NEGATIVE_INFINITY;
    clearTimeout(this.#killTimer);
    this.#endHeld();
    this.#onLoaded.reject(new SpotbatchError('invalid_input', `Cannot load the tasks: ${cause.message}`));
    if (wasTold && this.attempts.size === 0) return undefined;
    this.#log.error({ error: cause, attempts: this.attempts.size }, 'a runner crashed');
    const [only] = this.attempts.values();
    // On a runner that has had other attempts, the cause may be a timer or a promise that one of those left behind.
    if (only && this.served === 1) {
      this.receive({ type: 'ended', id: only.description.id, outcome: 'failed', error: cause });
    } else this.#runApart('Its runner crashed, perhaps because of another attempt', this.attempts.size);
    return cause;
  }
}
