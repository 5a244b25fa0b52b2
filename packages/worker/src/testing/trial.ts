import { MemoryLedger, MemoryStore, UploadQueue } from '@spotbatch/checkpoint';
import { meanBetweenLosses } from '@spotbatch/checkpoint/interval';
import type { Brief, Ending } from '@spotbatch/ledger';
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
import { Attempt, type AttemptHost } from '../attempt/attempt.ts';
import { now } from '../clock.ts';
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

function briefFor({ params, index = 0, completions = index + 1, period, attemptTimeout }: UnitInput): Brief {
  const spec = validate(submission, { task: 'test', completions, width: 1, params, attemptTimeout }, 'unit');
  validate(wholeNumber(0, completions - 1), index, 'index');
  const origin = period ? { schedule: 'test', period } : null;
  return { ...planJob(spec), origin, incarnation: 1, identity: { sources: [] } };
}

/** One unit with a ledger and a store in memory. Its attempts run in turn, and share its checkpoints. */
export class Trial {
  progress: UnitProgress | undefined;
  output = '';
  readonly logs: Record<string, unknown>[] = [];
  readonly #input: UnitInput;
  readonly #brief: Brief;
  readonly #ledger = new MemoryLedger();
  readonly #store = new MemoryStore();
  readonly #log = createLogger('test', { write: (line) => void this.logs.push(JSON.parse(line)) });
  #attempts = 0;

  constructor(input: UnitInput) {
    this.#input = input;
    this.#brief = briefFor(input);
  }

  get hasCheckpoint(): boolean {
    return this.#ledger.kept.length > 0;
  }

  async attempt(task: PreparedTask): Promise<Ending> {
    const { index = 0, item } = this.#input;
    const { fence, ledger } = this.#ledger.claim();
    let onEnded!: () => void;
    const ended = new Promise<void>((resolve) => {
      onEnded = resolve;
    });
    const losses = meanBetweenLosses({ workerHours: 0, events: 0 });
    const host: AttemptHost = {
      job: { team: 'default', id: 'test' },
      brief: this.#brief,
      task,
      log: this.#log,
      saving: {
        store: this.#store,
        uploads: new UploadQueue(),
        scratchDir: undefined,
        losses,
        noticeMs: task.stopTimeout,
      },
      saveLedger: () => ({ ...ledger, measure: async () => {} }),
      note: (_, kind, text) => {
        if (kind === 'output') this.output = text;
        else this.progress = JSON.parse(text);
      },
      ended: onEnded,
    };
    const json = item === undefined ? undefined : encodeItem(item, index);
    const attempt = new Attempt(host, { index, fence, attempt: ++this.#attempts, item: json });
    const ticker = setInterval(() => attempt.tick(now()), TICK_MS);
    attempt.begin(now());
    void attempt.run();
    await ended;
    clearInterval(ticker);
    this.progress = attempt.unsentProgress ?? this.progress;
    await attempt.tidied;
    return attempt.ending as Ending;
  }
}
