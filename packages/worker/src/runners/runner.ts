import { messageOf } from '@spotbatch/protocol/errors';
import { NEVER, now } from '../clock.ts';
import type { AssignedJob, Assignment, Placement, StopNotice } from './assignment.ts';
import type { Call, Order, Report } from './protocol.ts';

/** The dispatcher's end of something that runs attempts. A subclass carries the messages, and says how its runner fares. */
export abstract class Runner implements Placement {
  /** The attempts that it was given and has not ended, by id. */
  readonly attempts = new Map<number, Assignment>();
  readonly #jobs = new Set<AssignedJob>();

  abstract send(...orders: Order[]): void;
  abstract readonly silentMs: number;
  abstract readonly busyMs: number;
  abstract wasSharedSince(time: number): boolean;
  abstract suspendsAt(attempt: Assignment): number;
  abstract abandon(attempt: Assignment): void;
  /** The attempt is no longer this runner's concern. */
  protected released(_attempt: Assignment): void {}

  knows(job: AssignedJob): boolean {
    return this.#jobs.has(job);
  }

  /** `more` goes out in the same write. */
  start(attempts: Assignment[], ...more: Order[]): void {
    const at = now();
    const orders: Order[] = [];
    for (const attempt of attempts) {
      const { job } = attempt;
      if (!this.#jobs.has(job)) orders.push({ type: 'job', job: job.number, description: job.description });
      this.#jobs.add(job);
      this.attempts.set(attempt.description.id, attempt);
      attempt.place(this, at);
    }
    this.send(...orders, { type: 'start', attempts: attempts.map(({ description }) => description) }, ...more);
  }

  /** The job's lease has closed. */
  forget(job: AssignedJob): void {
    if (this.#jobs.delete(job)) this.send({ type: 'forget', job: job.number });
  }

  protected receive(report: Exclude<Report, { type: 'pong' | 'returned' }>): void {
    if (report.type === 'call') return void this.answer(report).then((answer) => this.send(answer));
    const attempt = this.attempts.get(report.id);
    if (!attempt) return;
    if (report.type === 'ended') this.release(attempt);
    attempt.hear(report);
  }

  protected async answer({ call, id, method, args }: Call): Promise<Order> {
    try {
      const attempt = this.attempts.get(id);
      return { type: 'answer', call, value: attempt ? await attempt.call(method, args) : 'revoked' };
    } catch (error) {
      return { type: 'answer', call, error: messageOf(error) };
    }
  }

  protected release(attempt: Assignment): void {
    if (this.attempts.delete(attempt.description.id)) this.released(attempt);
  }

  tellToStop({ description: { id } }: Assignment, { why, saveBy, isShutdown = false }: StopNotice): void {
    this.send({ type: 'stop', id, why, saveWithinMs: saveBy === NEVER ? null : saveBy - now(), isShutdown });
  }

  abort({ description: { id } }: Assignment, why: string, leaveBy: number): void {
    this.send({ type: 'abort', id, why, leaveWithinMs: leaveBy - now() });
  }
}
