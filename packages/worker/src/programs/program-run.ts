import { constants } from 'node:os';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Attempt } from '../attempt/attempt.ts';
import { attemptOf } from '../attempt/unit-view.ts';
import { now } from '../clock.ts';
import { PermanentError } from '../tasks/definition.ts';
import type { Unit } from '../tasks/unit.ts';
import { fillArguments, textOf } from './arguments.ts';
import { checkFits, inputEnvironment, unitEnvironment } from './environment.ts';
import { ProgramFolder, resultTooLarge, withoutLastBreak } from './folder.ts';
import { launch } from './launch.ts';
import type { Launched } from './launcher.ts';
import type { Exit, LaunchOrder } from './launcher-messages.ts';
import { Output } from './output.ts';
import type { Program } from './prepare.ts';
import { restoreFiles, Saves } from './saves.ts';

const LOOK_EVERY_MS = 50;
const LOOKS_FOR_PROGRESS = 10;
/** The most time between SIGTERM and SIGKILL. */
const KILL_AFTER_MS = 5000;
/** SIGKILL goes out this long before the attempt would be given up on, so that the next never runs beside it. */
const KILL_AHEAD_MS = 200;
/** An init system signals a worker and its programs at once, and a program's death can be heard of first. */
const SHUTDOWN_NEWS_MS = 500;

const numberOf = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

/** One attempt of a task that is a program. */
export class ProgramRun {
  readonly #program: Program;
  readonly #unit: Unit;
  readonly #attempt: Attempt;
  readonly #folder: ProgramFolder;
  readonly #output: Output;
  readonly #saves: Saves | undefined;
  #process: Launched | undefined;
  #looks = 0;
  #wasTold = false;
  #wasSignalled = false;
  #terminatedAt: number | undefined;
  #fault: unknown;

  constructor(program: Program, unit: Unit) {
    this.#program = program;
    this.#unit = unit;
    this.#attempt = attemptOf(unit);
    this.#folder = new ProgramFolder(this.#attempt.host.saving.scratchDir);
    this.#output = new Output(this.#attempt, program.echo);
    this.#saves = program.resumable ? new Saves(this.#attempt, this.#folder) : undefined;
  }

  async run(): Promise<unknown> {
    try {
      const exit = await this.#supervise(await this.#prepare());
      return await this.#conclude(exit);
    } catch (error) {
      // The worker's own stack would say nothing about the program.
      if (error instanceof PermanentError) error.stack = undefined;
      throw error;
    } finally {
      this.#attempt.tidyWith(this.#folder.remove());
    }
  }

  async #prepare(): Promise<LaunchOrder> {
    const [program, unit, folder] = [this.#program, this.#unit, this.#folder];
    const args = fillArguments(program.args, unit, program.allowDashes).map((text) => checkFits(text, 'argument'));
    if (program.inputFiles) {
      if (unit.item !== undefined) folder.write('item', textOf(unit.item));
      folder.write('params', JSON.stringify(unit.params));
    }
    const env = {
      ...unitEnvironment(unit),
      ...(!program.inputFiles && inputEnvironment(unit)),
      SPOTBATCH_CONTROL: folder.path,
      SPOTBATCH_RESTORED: program.resumable ? await restoreFiles(unit) : undefined,
    };
    return {
      file: program.file,
      argv0: program.program,
      args,
      cwd: program.cwd,
      env,
      folder: folder.path,
      captureBytes: program.capture ? LIMITS.resultBytes : undefined,
      silenceMs: this.#attempt.host.task.lease / 2,
    };
  }

  async #supervise(order: LaunchOrder): Promise<Exit> {
    if (this.#attempt.isStopping) {
      // A restore can outlast the signal, and a program that started now would have no time to do anything.
      this.#unit.signal.throwIfAborted();
      this.#look();
      if (this.#fault) throw this.#fault;
    }
    this.#process = launch(order, this.#program.env, (text) => this.#output.add(text));
    const looks = setInterval(() => this.#look(), LOOK_EVERY_MS);
    try {
      return await this.#process.exited;
    } finally {
      clearInterval(looks);
      this.#output.end();
    }
  }

  #look(): void {
    try {
      this.#obeyStop();
      this.#output.tick();
      const wantsProgress = ++this.#looks % LOOKS_FOR_PROGRESS === 0;
      if (this.#saves || wantsProgress) this.#folder.look();
      this.#saves?.attend(this.#giveUp);
      const progress = wantsProgress && this.#folder.has('progress') && this.#folder.progress();
      if (progress) this.#unit.progress(progress.fraction, progress.message);
      // It would otherwise work on for hours with nothing saved.
      if (this.#saves && this.#attempt.saving.failure) throw this.#attempt.saving.failure;
    } catch (error) {
      this.#giveUp(error);
    }
  }

  readonly #giveUp = (fault: unknown): void => {
    this.#fault ??= fault;
    this.#process?.signal('SIGKILL');
  };

  /** A program that can neither save nor be signalled is not told, so that it counts if it finishes in time. */
  #obeyStop(): void {
    const { order } = this.#attempt;
    if (!order) return;
    const { stopSignal } = this.#program;
    if (this.#unit.signal.aborted) {
      const isFirst = this.#terminatedAt === undefined;
      this.#terminatedAt ??= now();
      const killAt = Math.min(this.#terminatedAt + KILL_AFTER_MS, order.abandonAt - KILL_AHEAD_MS);
      if (now() >= killAt) this.#process?.signal('SIGKILL');
      else if (isFirst) this.#process?.signal('SIGTERM');
    }
    if (!this.#wasTold && (this.#saves || stopSignal)) {
      this.#wasTold = true;
      // From its first use on, the checkpointer holds the order, even if that is withdrawn.
      void this.#attempt.saving;
      this.#saves?.askToStop();
    }
    if (stopSignal && this.#process && !this.#wasSignalled) {
      this.#wasSignalled = true;
      this.#process.signal(stopSignal);
    }
  }

  async #conclude(exit: Exit): Promise<unknown> {
    const [attempt, folder] = [this.#attempt, this.#folder];
    const code = exit.signal ? numberOf(exit.signal) : (exit.code ?? 1);
    const wasTerminated = code === numberOf('SIGTERM');
    if (wasTerminated && !attempt.isStopping) await sleep(SHUTDOWN_NEWS_MS);
    folder.look();
    const isDone = code === 0 && (!this.#wasTold || folder.has('done'));
    await this.#saves?.finish(!isDone && !this.#fault);
    if (this.#fault) throw this.#fault;
    if (isDone) return this.#resultOf(exit);

    const hasObeyed = code === 0 || this.#wasSignalled || this.#terminatedAt !== undefined;
    // This waits for the last save, and unwinds as it does for a function.
    if (hasObeyed || (wasTerminated && attempt.isStopping)) await this.#unit.boundary();
    throw this.#failure(exit, code);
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
