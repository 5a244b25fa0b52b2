import { Events } from './events/events.ts';
import { Fleet } from './fleet/fleet.ts';
import { Admission } from './jobs/admission.ts';
import { Catalog } from './jobs/catalog.ts';
import { Names } from './jobs/names.ts';
import { Uploads } from './jobs/uploads.ts';
import type { Connection } from './redis/connection.ts';
import { RunReports } from './schedules/run-reports.ts';
import { ScheduleStore } from './schedules/store.ts';
import { Slots } from './slots/slots.ts';
import { Shares } from './teams/shares.ts';

/** The pieces that steps across hash tags are made of. */
export function assembleParts(connection: Connection) {
  const slots = new Slots(connection);
  const fleet = new Fleet(connection);
  const events = new Events(connection);
  const names = new Names(connection);
  const catalog = new Catalog(connection);
  const uploads = new Uploads(connection, catalog);
  const shares = new Shares(connection, catalog);
  const admission = new Admission({ connection, names, shares, slots, fleet });
  const schedules = new ScheduleStore(connection);
  const runReports = new RunReports(connection, schedules);
  return { connection, slots, fleet, events, names, catalog, uploads, shares, admission, schedules, runReports };
}

export type Parts = ReturnType<typeof assembleParts>;
