import type { SpotbatchError } from '@spotbatch/protocol/errors';
import { Events } from './events/events.ts';
import { Jobs } from './jobs/jobs.ts';
import { Queries } from './queries/queries.ts';
import { Connection, type ConnectionOptions } from './redis/connection.ts';
import { Schedules } from './schedules/schedules.ts';
import { Teams } from './teams/teams.ts';
import { Workers } from './workers/workers.ts';

/**
 * All of spotbatch's state in Redis. The ledger stores and reads; what to do next is decided above it, in
 * @spotbatch/workflows and the services.
 */
export class Ledger {
  readonly workers: Workers;
  readonly jobs: Jobs;
  readonly schedules: Schedules;
  readonly queries: Queries;
  readonly teams: Teams;
  readonly events: Events;
  readonly #connection: Connection;

  private constructor(connection: Connection) {
    this.#connection = connection;
    this.jobs = new Jobs(connection);
    this.workers = new Workers(connection, this.jobs.slots);
    this.schedules = new Schedules(connection);
    this.queries = new Queries(connection, this.jobs.catalog);
    this.teams = new Teams(connection);
    this.events = new Events(connection);
  }

  /** Connects, or throws why this Redis cannot be used. */
  static async open(options: ConnectionOptions): Promise<Ledger> {
    return new Ledger(await Connection.open(options));
  }

  /** For a further connection to a Redis that was found fit, and may be away just now. */
  static attach(options: ConnectionOptions): Ledger {
    return new Ledger(new Connection(options));
  }

  /** Throws unless Redis is fit for use and takes writes. */
  check(): Promise<void> {
    return this.#connection.check();
  }

  /** Turns whatever a call threw into an error that is safe to show and to log. */
  explain(error: unknown): SpotbatchError {
    return this.#connection.explain(error);
  }

  close(): void {
    this.#connection.close();
  }
}
