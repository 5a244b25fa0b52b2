import { AttemptServer, type RunnerSetting } from '../attempt/attempt-server.ts';
import type { Assignment } from './assignment.ts';
import type { Order } from './protocol.ts';
import { Runner } from './runner.ts';

/**
 * Runs attempts in the dispatcher's own process, and passes the messages by calls. A worker uses it for one-shot programs,
 * each of which is a process already. The testing kit uses it for any task.
 */
export class InProcessRunner extends Runner {
  readonly silentMs = 0;
  readonly busyMs = 0;
  readonly #server: AttemptServer;

  constructor(setting: RunnerSetting) {
    super();
    this.#server = new AttemptServer(setting, {
      report: (report) => {
        if (report.type !== 'pong' && report.type !== 'returned') this.receive(report);
      },
      // Nothing else could start them sooner.
      returnsUnstarted: false,
      runUntil: (id) => this.attempts.get(id)?.job.runUntil ?? 0,
    });
  }

  send(...orders: Order[]): void {
    for (const order of orders) this.#server.obey(order);
  }

  /** Resolves once the attempts that have ended have tidied up. */
  tidied(): Promise<void> {
    return this.#server.tidied();
  }

  wasSharedSince(): boolean {
    return false;
  }

  suspendsAt({ job }: Assignment): number {
    return job.runUntil;
  }

  abandon(attempt: Assignment): void {
    this.release(attempt);
  }
}
