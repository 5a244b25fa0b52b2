import type { SpotbatchError } from '@spotbatch/protocol/errors';
import { Attempts } from './attempts/attempts.ts';
import { JobCheckpoints } from './checkpoints/job-checkpoints.ts';
import type { Events } from './events/events.ts';
import { Webhooks } from './events/webhooks.ts';
import type { Fleet } from './fleet/fleet.ts';
import { Jobs } from './jobs/jobs.ts';
import { Upkeep } from './jobs/upkeep.ts';
import type { Uploads } from './jobs/uploads.ts';
import { assembleParts } from './parts.ts';
import { Queries } from './queries/queries.ts';
import { Views } from './queries/views.ts';
import { Connection, type ConnectionOptions } from './redis/connection.ts';
import { Runs } from './schedules/runs.ts';
import { Schedules } from './schedules/schedules.ts';
import { Scheduling } from './schedules/scheduling.ts';
import { SlotSource } from './slots/slot-source.ts';
import type { Slots } from './slots/slots.ts';
import { Audit } from './teams/audit.ts';
import { Teams } from './teams/teams.ts';
import { Tokens } from './teams/tokens.ts';

/** All of spotbatch's state in Redis, behind one face for each kind of caller. */
export class Ledger {
  readonly jobs: Jobs;
  readonly uploads: Uploads;
  readonly queries: Queries;
  readonly views: Views;
  readonly upkeep: Upkeep;
  readonly attempts: Attempts;
  readonly checkpoints: JobCheckpoints;
  readonly slots: Slots;
  readonly fleet: Fleet;
  readonly events: Events;
  readonly webhooks: Webhooks;
  readonly teams: Teams;
  readonly tokens: Tokens;
  readonly audit: Audit;
  readonly schedules: Schedules;
  readonly scheduling: Scheduling;
  readonly #connection: Connection;

  private constructor(connection: Connection) {
    const parts = assembleParts(connection);
    this.#connection = connection;
    this.upkeep = new Upkeep(parts);
    this.jobs = new Jobs(parts, this.upkeep);
    this.queries = new Queries(parts);
    this.views = new Views(connection);
    this.attempts = new Attempts(connection, parts.slots);
    this.checkpoints = new JobCheckpoints(parts);
    const runs = new Runs(parts, this.upkeep);
    this.schedules = new Schedules(parts, runs);
    this.scheduling = new Scheduling(parts.schedules, runs);
    this.uploads = parts.uploads;
    this.slots = parts.slots;
    this.fleet = parts.fleet;
    this.events = parts.events;
    this.webhooks = new Webhooks(connection);
    this.teams = new Teams(parts, this.upkeep);
    this.tokens = new Tokens(connection);
    this.audit = new Audit(connection);
  }

  /** Connects, or throws why this Redis cannot be used. */
  static async open(options: ConnectionOptions): Promise<Ledger> {
    return new Ledger(await Connection.open(options));
  }

  /** For a further connection to a Redis that was found fit, and may be away just now. */
  static attach(options: ConnectionOptions): Ledger {
    return new Ledger(new Connection(options));
  }

  slotSource(task: string): SlotSource {
    return new SlotSource(this.#connection, task);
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
