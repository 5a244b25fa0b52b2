import type { Ledger, ScheduleRef, ScheduleSummary } from '@spotbatch/ledger';
import type { EventType } from '@spotbatch/protocol';
import { plural } from '@spotbatch/protocol/wording';
import { findWarnings, measure } from '@spotbatch/workflows';

const HOUR_MS = 3_600_000;

interface Alert {
  type: EventType;
  /** While this stays the same, the event is raised once a day. */
  key: string;
  text: string;
}

function alertsOf(schedule: ScheduleRef & ScheduleSummary, now: number): Alert[] {
  const { openGaps, lastGapAt, paused, dueAt } = schedule;
  const { overdue, slow, growing } = findWarnings(schedule, now);
  const alerts: Alert[] = [];
  if (openGaps > 0 && lastGapAt > 0) {
    const text = `It has ${plural(openGaps, 'open gap')}${paused ? ', and is paused' : ''}.`;
    alerts.push({ type: 'schedule.gap', key: String(Math.floor(lastGapAt / HOUR_MS)), text });
  }
  if (paused || dueAt === null) return alerts;
  if (overdue) alerts.push({ type: 'schedule.overdue', key: String(Math.floor(dueAt / HOUR_MS)), text: overdue });
  if (slow) alerts.push({ type: 'schedule.slow', key: 'slow', text: slow });
  if (growing) alerts.push({ type: 'schedule.slow', key: 'growing', text: growing });
  return alerts;
}

/** Raises events for schedules that need attention. Coordinators do it, as the fault may be that no scheduler is up. */
export class ScheduleAlerts {
  readonly #ledger: Ledger;
  /** When this coordinator last raised each alert that it still sees, which spares Redis the repeats. */
  #raisedAt = new Map<string, number>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  async pass(): Promise<{ alerts: number }> {
    const { now, schedules } = await this.#ledger.schedules.index.summaries();
    const raisedAt = new Map<string, number>();
    for (const schedule of schedules) {
      for (const { type, key, text } of alertsOf(schedule, now)) {
        const { team, name, openGaps, intervalMs, lastMs, createdAt } = schedule;
        // An earlier schedule of this name, or an earlier team's, must not silence this one's events.
        const occurrence = `${name} ${createdAt} ${key}`;
        const id = `${type} ${team} ${occurrence}`;
        const before = this.#raisedAt.get(id) ?? 0;
        raisedAt.set(id, now - before < HOUR_MS ? before : now);
        if (now - before < HOUR_MS) continue;
        const data = { schedule: { name, team }, openGaps, intervalMs, lastMs, ...measure(schedule, now) };
        const line = `Schedule ${name} of team ${team}: ${text}`;
        await this.#ledger.events.raise({ type, team, key: occurrence, text: line, data });
      }
    }
    this.#raisedAt = raisedAt;
    return { alerts: raisedAt.size };
  }
}
