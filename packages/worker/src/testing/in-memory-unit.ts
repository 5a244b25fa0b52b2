import { MemoryLedger, MemoryStore, UploadQueue } from '@spotbatch/checkpoint';
import { meanBetweenLosses } from '@spotbatch/checkpoint/interval';
import type { Ending } from '@spotbatch/ledger';
import {
  encodeItem,
  type Period,
  planJob,
  submission,
  type UnitProgress,
  validate,
  wholeNumber,
} from '@spotbatch/protocol';
import { createLogger } from '@spotbatch/runtime';
import { NEVER, now } from '../clock.ts';
import { type AttemptOwner, type EndedAttempt, LiveAttempt } from '../dispatch/live-attempt.ts';
import { SaveService } from '../dispatch/save-service.ts';
import { InProcessRunner } from '../runners/in-process-runner.ts';
import type { JobDescription } from '../runners/protocol.ts';
import { openScratch } from '../scratch.ts';
import type { TaskFunction } from '../tasks/definition.ts';
import { describeTask } from '../tasks/description.ts';
import type { PreparedTask } from '../tasks/prepare.ts';

const TICK_MS = 20;

/** The unit to run. Item and params pass through JSON, as they do in a job. */
export interface UnitInput<Item = unknown, Params = unknown> {
  item?: Item;
  params?: Params;
  /** 0 by default. */
  index?: number;
  /** `index + 1` by default. */
  completions?: number;
  period?: Period;
  attemptTimeout?: string;
}

function jobFor({ params, index = 0, completions = index + 1, period, attemptTimeout }: UnitInput): JobDescription {
  const spec = validate(submission, { task: 'test', completions, width: 1, params, attemptTimeout }, 'unit');
  validate(wholeNumber(0, completions - 1), index, 'index');
  const origin = period ? { schedule: 'test', period } : null;
  return { team: 'default', id: 'test', ...planJob(spec), origin, incarnation: 1, identity: { sources: [] } };
}

/** One unit with a ledger and a store in memory. Its attempts run in turn, and share its checkpoints. */
export class InMemoryUnit {
  progress: UnitProgress | undefined;
  output = '';
  readonly logs: Record<string, unknown>[] = [];
  readonly #input: UnitInput;
  readonly #job: JobDescription;
  readonly #ledger = new MemoryLedger();
  readonly #store = new MemoryStore();
  readonly #log = createLogger('test', { write: (line) => void this.logs.push(JSON.parse(line)) });
  #attempts = 0;

  constructor(input: UnitInput) {
    this.#input = input;
    this.#job = jobFor(input);
  }

  get hasCheckpoint(): boolean {
    return this.#ledger.kept.length > 0;
  }

  /** `watch` is given the attempt before it starts, as the dispatcher of a worker would hold it. */
  async attempt(task: PreparedTask, watch?: (attempt: LiveAttempt) => void): Promise<Ending> {
    const { index = 0, item } = this.#input;
    const { fence, ledger } = this.#ledger.claim();
    const facts = { losses: meanBetweenLosses({ workerHours: 0, events: 0 }), noticeMs: task.stopTimeout };
    const scratch = task.program && (await openScratch());
    let onEnded!: (attempt: EndedAttempt) => void;
    const ended = new Promise<EndedAttempt>((resolve) => {
      onEnded = resolve;
    });
    const owner: AttemptOwner = {
      number: 1,
      task: describeTask(task),
      description: this.#job,
      runUntil: NEVER,
      isRevoked: false,
      serveSaves: () => new SaveService({ ...ledger, measure: async () => {} }, new UploadQueue()),
      note: (_, kind, text) => {
        if (kind === 'output') this.output = text;
        else this.progress = JSON.parse(text);
      },
      ended: onEnded,
    };
    const json = item === undefined ? undefined : encodeItem(item, index);
    const attempt = new LiveAttempt(owner, { index, fence, attempt: ++this.#attempts, item: json });
    const tick = () => {
      attempt.tick(now(), TICK_MS);
      runner.send({ type: 'ping' });
    };
    // The task shares this event loop, so while it blocks there is no tick that could time it out.
    const run: TaskFunction = async (unit) => {
      try {
        return await task.run(unit);
      } finally {
        tick();
      }
    };
    const runner = new InProcessRunner({
      task: { ...task, run },
      log: this.#log,
      store: this.#store,
      scratchDir: scratch?.path,
      facts,
    });
    const ticker = setInterval(tick, TICK_MS);
    watch?.(attempt);
    runner.start([attempt]);
    const { ending, lastProgress } = await ended;
    clearInterval(ticker);
    this.progress = lastProgress ?? this.progress;
    await runner.tidied();
    await scratch?.close();
    return ending;
  }
}
