import { constants } from 'node:os';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@spotbatch/protocol/limits';
import { Interruption, ProgramLost } from '../../attempt/failure.ts';
import { backendOf, type UnitBackend } from '../../attempt/unit-view.ts';
import { now } from '../../clock.ts';
import { fillArguments, textOf } from '../../programs/arguments.ts';
import type { Program } from '../../programs/prepare.ts';
import { usableScratch } from '../../scratch.ts';
import { PermanentError, type TaskFunction } from '../../tasks/definition.ts';
import type { Unit } from '../../tasks/unit.ts';
import { type TreeHandle, termsOf } from '../processes/launcher.ts';
import type { Exit, LaunchOrder } from '../processes/launcher-messages.ts';
import { chooseLauncher, newMark } from '../processes/launchers.ts';
import { checkFits, inputEnvironment, unitEnvironment } from './environment.ts';
import { ProgramFolder, resultTooLarge, withoutLastBreak } from './folder.ts';
import { Output } from './output.ts';
import { restoreFiles, Saves } from './saves.ts';

const LOOK_EVERY_MS = 50;
const LOOKS_FOR_PROGRESS = 10;
/** The most time between SIGTERM and SIGKILL. */
const KILL_AFTER_MS = 5000;
/** SIGKILL goes out this long before the attempt would be given up on, so that the next never runs beside it. */
const KILL_AHEAD_MS = 300;
/** A shutdown signals a worker and its programs together, and a program's exit can be heard of this much earlier or later. */
const SHUTDOWN_SPREAD_MS = 500;
/** The share of its run time that a program which may have met a shutdown waits for news of one. */
const WAIT_SHARE = 0.01;

const numberOf = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

/** Makes a program a task's function. */
export const programTask =
  (program: Program): TaskFunction =>
  (unit) =>
    new ProgramRun(program, unit).run();

/** One attempt of a task that is a program: prepare its folder, launch it, watch it, and judge its exit. */
class ProgramRun {
  readonly #program: Program;
  readonly #unit: Unit;
  readonly #attempt: UnitBackend;
  readonly #scratchDir: string | undefined;
  readonly #folder: ProgramFolder;
  readonly #output: Output;
  readonly #saves: Saves | undefined;
  #tree: TreeHandle | undefined;
  #runUntil = 0;
  #launchedAt = 0;
  #looks = 0;
  #wasTold = false;
  #gotStopSignal = false;
  #terminatedAt: number | undefined;
  #fault: unknown;

  constructor(program: Program, unit: Unit) {
    this.#program = program;
    this.#unit = unit;
    this.#attempt = backendOf(unit);
    this.#scratchDir = usableScratch(this.#attempt.context.scratchDir);
    this.#folder = new ProgramFolder(this.#scratchDir);
    this.#output = new Output(this.#attempt, program.echo);
    this.#saves = program.resumable ? new Saves(this.#attempt, this.#folder) : undefined;
  }

  async run(): Promise<unknown> {
    try {
      const order = await this.#prepare();
      const tree = await this.#launch(order);
      const exit = await this.#watch(tree);
      return await this.#judge(tree, exit);
    } catch (error) {
      // The worker's own stack would say nothing about the program.
      if (error instanceof PermanentError || error instanceof ProgramLost) error.stack = undefined;
      throw error;
    } finally {
      this.#output.end();
      this.#attempt.context.tidyWith(this.#folder.remove());
    }
  }

  async #prepare(): Promise<LaunchOrder> {
    const [program, unit, folder] = [this.#program, this.#unit, this.#folder];
    const args = fillArguments(program.args, unit, program.allowDashes).map((text) => checkFits(text, 'argument'));
    if (program.inputFiles) {
      if (unit.item !== undefined) folder.write('item', textOf(unit.item));
      folder.write('params', JSON.stringify(unit.params));
    }
    const input = program.inputFiles ? { SPOTBATCH_ITEM: null } : inputEnvironment(unit);
    const restored = program.resumable ? await restoreFiles(unit, program.migrateFrom) : undefined;
    const env = {
      ...unitEnvironment(unit),
      ...input,
      SPOTBATCH_CONTROL: folder.path,
      SPOTBATCH_RESTORED: restored ?? null,
      SPOTBATCH_RESTORED_VERSION: (restored && this.#attempt.saving.checkpointer.restoredVersion) ?? null,
    };
    const { file, program: argv0, cwd, capture } = program;
    const captureBytes = capture ? LIMITS.resultBytes : undefined;
    return { file, argv0, args, cwd, env, folder: folder.path, scratchDir: this.#scratchDir, captureBytes };
  }

  async #launch(order: LaunchOrder): Promise<TreeHandle> {
    const attempt = this.#attempt;
    // The lease may have run low during a restore, or before Redis answered the claim.
    while (now() >= this.#allowedUntil && !attempt.isStopping) await sleep(LOOK_EVERY_MS);
    if (attempt.isStopping) {
      // A restore can outlast the signal, and a program that started now would have no time to do anything.
      attempt.signal.throwIfAborted();
      if (now() >= this.#allowedUntil) throw new Interruption('The worker could not renew its lease');
      this.#look();
      if (this.#fault) throw this.#fault;
    }
    this.#runUntil = this.#allowedUntil;
    this.#launchedAt = performance.now();
    const terms = termsOf(newMark(), this.#runUntil);
    this.#tree = chooseLauncher().launch(terms, order, this.#program.env, (text) => this.#output.add(text));
    return this.#tree;
  }

  get #allowedUntil(): number {
    return this.#attempt.context.runUntil(this.#attempt.description.id);
  }

  async #watch(tree: TreeHandle): Promise<Exit> {
    const looks = setInterval(() => this.#look(), LOOK_EVERY_MS);
    const exit = await tree.ended.finally(() => clearInterval(looks));
    if (exit) return exit;
    if (tree.shutdownReached !== 'nobody') throw new Interruption('A shutdown signalled the program');
    throw new ProgramLost("The worker's launcher ended, and its programs were killed");
  }

  #look(): void {
    try {
      if (this.#tree && this.#runUntil !== this.#allowedUntil) {
        this.#runUntil = this.#allowedUntil;
        this.#tree.allowUntil(this.#runUntil);
      }
      this.#obeyStop();
      this.#output.tick();
      const wantsProgress = ++this.#looks % LOOKS_FOR_PROGRESS === 0;
      if (this.#saves || wantsProgress) this.#folder.look();
      this.#saves?.attend(this.#giveUp);
      const progress = wantsProgress && this.#folder.has('progress') && this.#folder.progress();
      if (progress) this.#unit.progress(progress.fraction, progress.message);
      // It would otherwise work on for hours with nothing saved.
      const failure = this.#saves && this.#attempt.saving.checkpointer.failure;
      if (failure) throw failure;
    } catch (error) {
      this.#giveUp(error);
    }
  }

  readonly #giveUp = (fault: unknown): void => {
    this.#fault ??= fault;
    this.#tree?.signal('SIGKILL', 'tree');
  };

  /** A program that can neither save nor be signalled is not told, so that it counts if it finishes in time. */
  #obeyStop(): void {
    const attempt = this.#attempt;
    if (!attempt.isStopping) return;
    const { stopSignal } = this.#program;
    if (attempt.signal.aborted) {
      const isFirst = this.#terminatedAt === undefined;
      this.#terminatedAt ??= performance.now();
      const killAt = Math.min(this.#terminatedAt + KILL_AFTER_MS, attempt.leaveBy - KILL_AHEAD_MS);
      if (performance.now() >= killAt) this.#tree?.signal('SIGKILL', 'tree');
      else if (isFirst) this.#tree?.signal('SIGTERM', 'tree');
    }
    if (!this.#wasTold && (this.#saves || stopSignal)) {
      this.#wasTold = true;
      this.#saves?.askToStop();
    }
    if (stopSignal && this.#tree && !this.#gotStopSignal) {
      this.#gotStopSignal = true;
      this.#tree.signal(stopSignal, 'group');
    }
  }

  /** A program that was told to stop, or was signalled by anyone, has finished its work only if it says so. */
  async #judge(tree: TreeHandle, exit: Exit): Promise<unknown> {
    const [attempt, folder] = [this.#attempt, this.#folder];
    const exitedAt = performance.now();
    const code = exit.signal ? numberOf(exit.signal) : (exit.code ?? 1);
    folder.look();
    if (folder.wasCleanedAway)
      throw new ProgramLost(`${folder.path} was removed while the program ran, as by a cleaner of temporary files`);
    const saysDone = code === 0 && folder.has('done') && !exit.wereLeftoversSignalled;
    const wasCutShort =
      !saysDone && (this.#wasTold || attempt.signal.aborted || (await this.#metShutdown(tree, exit, code, exitedAt)));
    if (!this.#fault) await this.#saves?.finish(exitedAt);
    if (this.#fault) throw this.#fault;
    if (code === 0 && !wasCutShort) return this.#resultOf(exit);

    // Standard output that is no result still tells what went wrong.
    if (exit.captured) this.#output.addCaptured(exit.captured);
    if (!wasCutShort) throw this.#failure(exit, code);
    // This waits for the last save, and unwinds as it does for a function.
    if (attempt.isStopping) await this.#unit.boundary();
    throw new Interruption('A shutdown signalled the program');
  }

  /**
   * The launcher is signalled along with its programs, and says so. Where only the worker and the program were, a program
   * that could have acted on SIGTERM is taken to have had one if it exits at about the same time.
   */
  async #metShutdown(tree: TreeHandle, { handlesSigterm }: Exit, code: number, exitedAt: number): Promise<boolean> {
    const wasTerminated = code === numberOf('SIGTERM');
    const hasMet = () => {
      const apartMs = exitedAt - (this.#attempt.shutdownAt ?? Number.NEGATIVE_INFINITY);
      return (
        tree.shutdownReached !== 'nobody' ||
        (wasTerminated ? this.#attempt.isStopping : handlesSigterm && apartMs <= SHUTDOWN_SPREAD_MS)
      );
    };
    const waitMs = Math.min(
      SHUTDOWN_SPREAD_MS,
      wasTerminated ? SHUTDOWN_SPREAD_MS : WAIT_SHARE * (exitedAt - this.#launchedAt),
    );
    if (!hasMet() && (code !== 0 || handlesSigterm) && waitMs >= 1) await sleep(waitMs);
    return hasMet();
  }

  #resultOf({ captured }: Exit): unknown {
    if (!this.#program.capture) {
      if (this.#folder.has('saved') && !this.#saves) {
        this.#attempt.log.warn('the program handed over a save, which was dropped because its task is not resumable');
      }
      return this.#folder.result();
    }
    if (captured.length > LIMITS.resultBytes) throw resultTooLarge("The program's standard output");
    return withoutLastBreak(captured);
  }

  #failure({ signal }: Exit, exitCode: number): Error {
    const how = `${basename(this.#program.program)} ${signal ? `was ended by ${signal}` : `exited with code ${exitCode}`}`;
    const lines = this.#output.lastLines(10);
    const message = lines.length > 0 ? `${how}: ${lines.at(-1)}` : how;
    const stack = [`ProgramError: ${message}`, ...(lines.length > 1 ? lines.map((line) => `    | ${line}`) : [])].join(
      '\n',
    );
    return Object.assign(new Error(message), { name: 'ProgramError', code: signal ?? undefined, exitCode, stack });
  }
}
