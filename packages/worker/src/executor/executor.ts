import { openStore, UploadQueue } from '@spotbatch/checkpoint';
import type { Ledger, Slot } from '@spotbatch/ledger';
import type { Logger } from '@spotbatch/runtime';
import type { Attempt } from '../attempt/attempt.ts';
import type { SaveSetting } from '../attempt/saving.ts';
import { type Stop, stopBy } from '../attempt/stop.ts';
import { Board, type Suspect } from '../board.ts';
import { NEVER, now } from '../clock.ts';
import type { FromThread, ThreadSettings, ToThread } from '../messages.ts';
import { newOutcomeCounts, type OutcomeCounts } from '../outcomes.ts';
import type { PreparedTask } from '../tasks/prepare.ts';
import { Blame } from './blame.ts';
import { EndingLog } from './ending-log.ts';
import { Holding, type Workplace } from './holding.ts';
import { Intake } from './intake.ts';
import { RetryAlarms } from './retry-alarms.ts';
import { Rivals } from './rivals.ts';
import { Seats } from './seats.ts';

const TICK_MS = 50;

/** All that happens in a task thread: it takes slots, runs attempts and settles them. */
export class Executor implements Workplace {
  readonly workerId: string;
  readonly ledger: Ledger;
  readonly seats: Seats;
  readonly rivals: Rivals;
  readonly alarms: RetryAlarms;
  readonly blame: Blame;
  readonly endings: EndingLog;
  readonly log: Logger;
  readonly saving: SaveSetting;
  readonly outcomes: Map<string, OutcomeCounts>;
  takesWork = true;
  drainOrder: Stop | undefined;
  readonly #tasks: Map<string, PreparedTask>;
  readonly #board: Board;
  readonly #intake: Intake;
  readonly #post: (message: FromThread) => void;
  readonly #holdings = new Map<number, Holding>();
  readonly #tidying = new Set<Promise<unknown>>();
  #leases = 0;
  #ticker: NodeJS.Timeout | undefined;

  constructor(
    settings: ThreadSettings,
    tasks: PreparedTask[],
    ledger: Ledger,
    log: Logger,
    post: (message: FromThread) => void,
  ) {
    const names = tasks.map(({ name }) => name);
    this.workerId = settings.workerId;
    this.ledger = ledger;
    this.log = log;
    this.endings = new EndingLog(log);
    this.saving = {
      ...settings.saving,
      store: settings.checkpoints ? openStore(settings.checkpoints) : undefined,
      uploads: new UploadQueue(),
    };
    this.outcomes = new Map(names.map((name) => [name, newOutcomeCounts()]));
    this.#post = post;
    this.#tasks = new Map(tasks.map((task) => [task.name, task]));
    this.#board = new Board(settings.board);
    this.blame = new Blame(this.#board);
    this.seats = new Seats(settings.seats, this.#board, () => this.#intake.wake());
    this.rivals = new Rivals(ledger, names);
    this.alarms = new RetryAlarms(ledger);
    this.#intake = new Intake(ledger, names, this.seats, (slot) => this.#place(slot));
    this.#intake.wake();
  }

  receive(message: ToThread): void {
    switch (message.type) {
      case 'news':
        this.#holdings.get(message.lease)?.hear(message.news);
        break;
      case 'seats':
        this.seats.resize(message.seats);
        break;
      case 'losses':
        this.saving.losses = message.losses;
        break;
      case 'drain':
        this.drainOrder = stopBy(message.why, now(), message.deadline);
        for (const holding of this.#holdings.values()) holding.stop(this.drainOrder);
        this.#takeNoMore();
        break;
    }
  }

  opened(holding: Holding): void {
    this.#holdings.set(holding.lease.number, holding);
    this.#post({ type: 'opened', lease: holding.lease });
    this.#board.beat();
    this.#ticker ??= setInterval(() => this.#tick(), TICK_MS);
  }

  closed(holding: Holding): void {
    this.#holdings.delete(holding.lease.number);
    holding.lease.closed[0] = 1;
    if (!this.takesWork) void this.#reportIfDone();
  }

  /** The only way to end code that ignores its signal is to end its thread, once the other attempts have finished. */
  abandoned(): void {
    if (this.takesWork) this.#post({ type: 'retiring' });
    this.#takeNoMore();
  }

  tidying({ tidied = Promise.resolve(), hasLostWork }: Attempt): void {
    if (hasLostWork && this.drainOrder) this.#post({ type: 'lostWork' });
    this.#tidying.add(tidied);
    void tidied.then(() => this.#tidying.delete(tidied));
  }

  async #place({ owner, offer }: Slot): Promise<void> {
    const task = this.#tasks.get(owner.task) as PreparedTask;
    const use = (holding: Holding) => holding.use(offer, this.takesWork ? Math.min(this.seats.free, holding.room) : 0);
    for (const holding of this.#holdings.values()) {
      const isSameJob = holding.job.id === owner.id && holding.job.team === owner.team;
      if (isSameJob && holding.room > 0 && (await use(holding))) return;
    }
    await use(new Holding(this, owner, task, ++this.#leases));
  }

  #tick(): void {
    const at = now();
    let dueFirst: Suspect | undefined;
    for (const holding of this.#holdings.values()) {
      const suspect = holding.tick(at);
      if (suspect && suspect.timeoutAt < (dueFirst?.timeoutAt ?? NEVER)) dueFirst = suspect;
    }
    this.#board.dueFirst = dueFirst;
    this.#board.beat();
    if (this.#holdings.size > 0) return;
    clearInterval(this.#ticker);
    this.#ticker = undefined;
  }

  #takeNoMore(): void {
    this.takesWork = false;
    void this.#reportIfDone();
  }

  async #reportIfDone(): Promise<void> {
    await this.#intake.close();
    if (this.#holdings.size > 0) return;
    await Promise.all([this.ledger.attempts.flush(), ...this.#tidying]);
    this.#post({ type: 'done' });
  }
}
