import type { Page, WorkerStatus } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { KEYS } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';

export const WORKER_BEAT_MS = 2000;
/** A worker this silent no longer counts as able to take work. */
const ABSENT_MS = 3.5 * WORKER_BEAT_MS;
/** A worker this silent is taken for dead. */
const DEAD_MS = 30_000;
const TASK_IS_FRESH_MS = 1000;
/** The most slots that a job has waiting, so that a wide job cannot crowd out a small one. */
const MOST_SPREAD = 8;

export type WorkerReport = Omit<WorkerStatus, 'seenAt'>;

export interface TaskFacts {
  workers: number;
  /** How many slots a job of this task offers at a time: one for each worker, so that its units spread over them. */
  spread: number;
  exclusive: string | undefined;
}

/** A fleet's worker hours, and its events that lost work. Both fade with age. */
export interface Exposure {
  hours: number;
  events: number;
}

const statusOf = (description: string, seenAt: string): WorkerStatus => ({
  ...JSON.parse(description),
  seenAt: new Date(Number(seenAt)).toISOString(),
});

/** The workers, the tasks that they run, and how often each fleet loses a worker. */
export class Fleet {
  readonly #connection: Connection;
  readonly #tasks = new Map<string, Promise<TaskFacts>>();
  #tasksSince = 0;
  readonly #justAsked = new Map<string, Promise<TaskFacts>>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** `names` maps each task to the exclusive name that it declares, or to ''. */
  async beat(worker: WorkerReport, names: Record<string, string>, decayMs: number) {
    const args = [worker.id, JSON.stringify(worker), JSON.stringify(names), decayMs];
    const [drain, hours, events] = await this.#connection.run<[number, string, string]>(
      'worker-beat',
      KEYS.workers,
      args,
    );
    return { drain: drain === 1, exposure: { hours: Number(hours), events: Number(events) } satisfies Exposure };
  }

  async leave(id: string, lostWork: boolean, decayMs: number, cause?: 'notice' | 'signal'): Promise<void> {
    await this.#connection.run('worker-leave', KEYS.workers, [id, Number(lostWork), decayMs, cause ?? '']);
  }

  /** Forgets the workers that died. Call it every few seconds. */
  async removeDead(decayMs: number): Promise<WorkerReport[]> {
    const removed = await this.#connection.run<string[]>('worker-remove-dead', KEYS.workers, [DEAD_MS, decayMs]);
    return removed.map((description) => JSON.parse(description));
  }

  /** How many workers each fleet has lost to a notice, a signal or death. A live fleet has all three, if only as 0. */
  async reclaims(): Promise<{ fleet: string; cause: string; count: number }[]> {
    const [counts, { items }] = await Promise.all([
      this.#connection.client.hgetall(`${KEYS.workers}:reclaims`),
      this.list(),
    ]);
    for (const { fleet } of items)
      for (const cause of ['notice', 'signal', 'death']) counts[`${fleet} ${cause}`] ??= '0';
    return Object.entries(counts).map(([name, count]) => {
      const [fleet = '', cause = ''] = name.split(' ');
      return { fleet, cause, count: Number(count) };
    });
  }

  async drain(id: string): Promise<WorkerStatus> {
    const [description, seenAt] = await this.#connection.durably(KEYS.workers, () =>
      this.#connection.run<string[]>('worker-drain', KEYS.workers, [id]),
    );
    if (!description || !seenAt) throw new SpotbatchError('not_found', `There is no worker "${id}". It may have left.`);
    return { ...statusOf(description, seenAt), state: 'draining' };
  }

  /** The workers that have reported lately. */
  async list(): Promise<Page<WorkerStatus>> {
    const items: WorkerStatus[] = [];
    let cursor = '0';
    do {
      const reply = await this.#connection.run<[string, [string, string][]]>('read-workers', KEYS.workers, [
        cursor,
        ABSENT_MS,
      ]);
      cursor = reply[0];
      items.push(...reply[1].map(([description, seenAt]) => statusOf(description, seenAt)));
    } while (cursor !== '0');
    const distinct = [...new Map(items.map((worker) => [worker.id, worker])).values()];
    return { items: distinct.sort((a, b) => a.id.localeCompare(b.id)), next: null };
  }

  /** Calls in one tick, as for a batch of jobs, share a read. */
  readTask(task: string): Promise<TaskFacts> {
    const shared = this.#justAsked.get(task);
    if (shared) return shared;
    const facts = this.#connection
      .run<[number, string]>('read-task', KEYS.workers, [task, ABSENT_MS])
      .then(([workers, name]) => ({
        workers,
        spread: Math.max(1, Math.min(workers, MOST_SPREAD)),
        exclusive: name || undefined,
      }));
    if (performance.now() - this.#tasksSince > TASK_IS_FRESH_MS) this.#forgetTasks();
    this.#tasks.set(task, facts);
    this.#justAsked.set(task, facts);
    process.nextTick(() => this.#justAsked.delete(task));
    facts.catch(() => this.#forgetTasks());
    return facts;
  }

  /** As `readTask`, but the answer may be a second old. */
  recentTask(task: string): Promise<TaskFacts> {
    const isFresh = performance.now() - this.#tasksSince <= TASK_IS_FRESH_MS;
    return (isFresh && this.#tasks.get(task)) || this.readTask(task);
  }

  #forgetTasks(): void {
    this.#tasks.clear();
    this.#tasksSince = performance.now();
  }
}
