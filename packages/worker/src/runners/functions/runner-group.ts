import type { TaskError } from '@spotbatch/protocol';
import { interrupted } from '../../attempt/failure.ts';
import { now } from '../../clock.ts';
import type { Assignment } from '../assignment.ts';
import type { FunctionRunner, RunnerListener } from './function-runner.ts';
import { GroupSize, MOST_EXTRA_RUNNERS } from './group-size.ts';
import { WINDOW_MS } from './runner-load.ts';
import { StartFailures } from './start-failures.ts';

/** A runner that was last heard longer ago is pinged before it gets attempts, as it may have begun a long step since. */
const FRESH_MS = 100;
const PING_EVERY_MS = 250;
const MOVE_EVERY_MS = 1000;
/** How long a unit rests after this worker could not load its task. */
const HAND_BACK_MS = 5000;

export interface GroupSetting {
  cores: number;
  /** A runner that is silent for this long has stalled. */
  stallMs: number;
  /** Starts a runner for this group's task and team. */
  newRunner(): FunctionRunner;
}

/** A runner that is suspended for one job's lease is of no use to the others, whose part of a cluster may still be up. */
const isInService = ({ state, isSuspended }: FunctionRunner): boolean =>
  (state === 'starting' || state === 'serving') && !isSuspended;

/** The attempts whose leases let them start now. No runner is added for the others. */
const startable = (attempts: Assignment[], at: number): Assignment[] => attempts.filter(({ job }) => at < job.runUntil);

/** The runners of one task for one team, and the attempts that wait for one of them. */
export class RunnerGroup implements RunnerListener {
  runners: FunctionRunner[] = [];
  readonly #setting: GroupSetting;
  readonly #size: GroupSize;
  #waiting: Assignment[] = [];
  #waitingApart: Assignment[] = [];
  /** Runners that were started in place of one that a signal ended during its setup. */
  readonly #secondTries = new WeakSet<FunctionRunner>();
  #failures = new StartFailures();
  #moveAt = 0;

  constructor(setting: GroupSetting) {
    this.#setting = setting;
    this.#size = new GroupSize(setting.cores, setting.stallMs);
  }

  get hasWaiting(): boolean {
    return this.#waiting.length + this.#waitingApart.length > 0;
  }

  add(attempts: Assignment[]): void {
    for (const attempt of attempts) (attempt.shareLimit ? this.#waitingApart : this.#waiting).push(attempt);
    this.changed();
  }

  returned(attempts: Assignment[]): void {
    this.#waiting.unshift(...attempts.filter(({ shareLimit }) => !shareLimit));
    this.#waitingApart.unshift(...attempts.filter(({ shareLimit }) => shareLimit));
    this.changed();
  }

  succeededAlone(blockedMs: number): void {
    this.#size.noteLoneSuccess(blockedMs);
  }

  changed(): void {
    this.#dropEnded();
    if (this.#waiting.length > 0) this.#place(now());
    if (this.#waitingApart.length > 0) this.#placeApart(now());
  }

  /** After a reload: new runners may start again at once. */
  resume(): void {
    this.#failures = new StartFailures();
    this.changed();
  }

  /** A setup that hangs must not hold up the next job, when the job that it began for has gone. */
  endUnwantedSetups(): void {
    this.#dropEnded();
    if (this.hasWaiting || this.#hasWorkingShared) return;
    for (const runner of this.runners) {
      if (runner.state === 'starting' && now() - runner.idleSince >= this.#setting.stallMs) runner.kill();
    }
  }

  tick(at: number, elapsedMs: number): void {
    this.#dropEnded();
    for (const runner of this.runners) {
      runner.tick(at, elapsedMs);
      if (runner.silentMs >= this.#setting.stallMs) runner.endIfHoldingUp();
      else if (runner.attempts.size > 0 && (this.hasWaiting || at - runner.load.heardAt >= PING_EVERY_MS))
        runner.ping();
      if (runner.shareLimit && runner.state === 'serving' && runner.attempts.size === 0) {
        if (runner.served > 0 || this.#waitingApart.length === 0) runner.retire();
      }
    }
    if (!this.runners.some(({ hasSetUp }) => hasSetUp)) this.#handBackOverdue(at);
    this.#moveOffCrowded(this.#place(at), at);
    if (this.#waitingApart.length > 0) this.#placeApart(at);
  }

  /**
   * Attempts that wait for a first runner hold seats that other jobs could use, and units that other workers could run. One
   * stays while a runner is in its setup, so that the setup has an attempt to begin with or to fail.
   */
  #handBackOverdue(at: number): void {
    const { loadError } = this.#failures;
    const result = loadError
      ? { ...interrupted(loadError.message), delayMs: HAND_BACK_MS }
      : interrupted("The worker is still running the task's setup");
    for (const attempt of [...this.#waiting, ...this.#waitingApart].slice(loadError ? 0 : 1)) {
      if (at - attempt.claimedAt >= this.#setting.stallMs)
        attempt.hear({ type: 'ended', id: attempt.description.id, ...result });
    }
  }

  /** An attempt that is stopped while it waits ends at once, and no runner must start for it. */
  #dropEnded(): void {
    this.#waiting = this.#waiting.filter(({ hasEnded }) => !hasEnded);
    this.#waitingApart = this.#waitingApart.filter(({ hasEnded }) => !hasEnded);
  }

  get #hasWorkingShared(): boolean {
    const isWorking = (runner: FunctionRunner) => runner.hasSetUp && runner.silentMs < this.#setting.stallMs;
    return this.runners.some((runner) => !runner.shareLimit && isInService(runner) && isWorking(runner));
  }

  /** Gives waiting attempts to the shared runners, and adds runners as the load calls for. Returns those in use. */
  #place(at: number): FunctionRunner[] {
    const shared = this.runners.filter((runner) => !runner.shareLimit && isInService(runner));
    const attempts = shared.reduce((sum, runner) => sum + runner.attempts.size, startable(this.#waiting, at).length);
    const { wanted, inUse } = this.#size.choose(shared, at);
    const serving = inUse.filter(({ state }) => state === 'serving').sort((a, b) => a.attempts.size - b.attempts.size);
    const lacking = Math.min(wanted, attempts) - shared.length;
    const missing = lacking > 0 && this.#failures.allowsStart(at, this.#hasWorkingShared) ? lacking : 0;
    const canGrow = missing > 0 || serving.length < inUse.length;
    for (const runner of serving) {
      if (this.#waiting.length === 0 || !this.#isReady(runner, at)) continue;
      const room =
        runner.load.isLight && !this.#size.blocksLong
          ? this.#fairShare(runner, serving)
          : this.#roomWhileBusy(runner, canGrow, at);
      if (room > 0) this.#waiting = this.#startSome(runner, this.#waiting, room, at);
    }
    for (let added = 0; added < missing; added++) this.#addRunner(undefined);
    return serving;
  }

  #isReady(runner: FunctionRunner, at: number): boolean {
    if (runner.isAvailable && at - runner.load.heardAt > FRESH_MS) runner.ping();
    return runner.isAvailable;
  }

  #fairShare(runner: FunctionRunner, serving: FunctionRunner[]): number {
    const light = serving.filter(({ load }) => load.isLight);
    const attempts = light.reduce((sum, other) => sum + other.attempts.size, this.#waiting.length);
    return Math.ceil(attempts / light.length) - runner.attempts.size;
  }

  /** Once every core has a runner, long attempts must share them, or a job would never reach its width. */
  #roomWhileBusy(runner: FunctionRunner, canGrow: boolean, at: number): number {
    if (runner.attempts.size === 0) return runner.load.batchSize;
    if (canGrow || this.#size.blocksLong || !runner.load.isComputing) return 0;
    // Waiting costs an attempt none of its timeout, and sharing a core would.
    const hasTimeout = this.#waiting[0]?.job.description.plan.attemptTimeoutMs !== null;
    return at - runner.startedLastAt >= (hasTimeout ? this.#setting.stallMs : WINDOW_MS) ? 1 : 0;
  }

  /** Returns the attempts that go on waiting. */
  #startSome(runner: FunctionRunner, waiting: Assignment[], most: number, at: number): Assignment[] {
    const starting: Assignment[] = [];
    const rest: Assignment[] = [];
    for (const attempt of waiting) {
      if (attempt.hasEnded) continue;
      // The first attempt of a job goes alone: if it turns out to block, no other is stuck behind it.
      const isFirst = !runner.knows(attempt.job);
      const isTaken =
        starting.length < most &&
        at < attempt.job.runUntil &&
        attempt.shareLimit === runner.shareLimit &&
        !(isFirst && starting.length > 0);
      (isTaken ? starting : rest).push(attempt);
      if (isTaken && isFirst) most = 1;
    }
    if (starting.length > 0) runner.start(starting);
    return rest;
  }

  #placeApart(at: number): void {
    const apart = this.runners.filter((runner) => runner.shareLimit && isInService(runner));
    const roomOf = ({ shareLimit = 0, served }: FunctionRunner) => shareLimit - served;
    for (const runner of apart) {
      if (this.#isReady(runner, at))
        this.#waitingApart = this.#startSome(runner, this.#waitingApart, roomOf(runner), at);
    }
    for (const limit of new Set(this.#waitingApart.map(({ shareLimit }) => shareLimit as number))) {
      const usable = apart.filter((runner) => runner.shareLimit === limit && runner.silentMs < FRESH_MS);
      const waiting = startable(this.#waitingApart, at).filter(({ shareLimit }) => shareLimit === limit).length;
      let unprovided = usable.reduce((left, runner) => left - roomOf(runner), waiting);
      for (
        ;
        unprovided > 0 && apart.length < MOST_EXTRA_RUNNERS && this.#failures.allowsStart(at, false);
        unprovided -= limit
      ) {
        apart.push(this.#addRunner(limit));
      }
    }
  }

  /** Attempts that waited at first can end up computing on one core. One that saves can leave for a free one. */
  #moveOffCrowded(serving: FunctionRunner[], at: number): void {
    if (at < this.#moveAt || this.#waiting.length > 0) return;
    const free = serving.filter(({ attempts }) => attempts.size === 0).length;
    const movable = serving
      .filter(({ load }) => load.isComputing)
      .flatMap(({ attempts }) => [...attempts.values()].filter(({ isStopping }) => !isStopping).slice(1))
      .filter(({ canMove }) => canMove);
    for (const attempt of movable.slice(0, free)) {
      attempt.askToMove();
      this.#moveAt = at + MOVE_EVERY_MS;
    }
  }

  #addRunner(shareLimit: number | undefined): FunctionRunner {
    const runner = this.#setting.newRunner();
    runner.listener = this;
    runner.shareLimit = shareLimit;
    this.runners.push(runner);
    runner.loaded.then(
      () => this.#failures.noteLoaded(),
      () => {},
    );
    void runner.gone.then((cause) => {
      this.runners = this.runners.filter((other) => other !== runner);
      if (!runner.hasSetUp && (cause || runner.loadError)) this.#failedToStart(runner, cause);
      this.changed();
    });
    return runner;
  }

  #failedToStart(runner: FunctionRunner, cause: TaskError | undefined): void {
    const { shareLimit, loadError } = runner;
    const isDispensable = !shareLimit && this.#hasWorkingShared;
    const next = this.#failures.note(
      { loadError, cause, isDispensable, isSecondTry: this.#secondTries.has(runner) },
      now(),
    );
    if (next === 'try again') {
      const { length } = this.runners;
      this.changed();
      for (const replacement of this.runners.slice(length)) this.#secondTries.add(replacement);
    } else if (next === 'fail one' && cause) {
      const attempt = (shareLimit ? this.#waitingApart : this.#waiting).find(({ hasEnded }) => !hasEnded);
      attempt?.hear({ type: 'ended', id: attempt.description.id, outcome: 'failed', error: cause });
    }
  }
}
