import { isoOf } from '@spotbatch/calendar';
import type { AuditEntry, Page } from '@spotbatch/protocol';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Connection } from '../redis/connection.ts';

const AUDIT_KEY = 'sb:{audit}';
const SEARCH_STEP = 1000;
const SEARCH_MS = 250;

export type Change = Omit<AuditEntry, 'time' | 'outcome'>;

export interface AuditFilter {
  /** Without it, all teams. */
  team: string | undefined;
  target?: string | undefined;
  limit: number;
  cursor?: string | undefined;
}

function parseAuditEntry(microseconds: string, text: string): AuditEntry {
  const time = isoOf(Math.floor(Number(microseconds) / 1000));
  return { time, ...JSON.parse(text.slice(text.indexOf(' '))), outcome: text.startsWith('done') ? 'done' : 'unknown' };
}

/** Who changed what. Each team's latest entries are kept, so a busy team cannot push out another's. */
export class AuditLog {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** `id` is the same for every try of one call. */
  async record(id: string, step: 'begun' | 'done' | 'refused', change: Change): Promise<void> {
    const args = [id, change.team ?? '', step, JSON.stringify(change), LIMITS.auditEntries];
    const write = () => this.#connection.run('audit-write', AUDIT_KEY, args);
    await (step === 'begun' ? this.#connection.durably(AUDIT_KEY, write) : write());
  }

  /** The time of a deleted team's last entry, if it has any. Later entries are of calls that create a new team of its name. */
  async findLastOfDeleted(team: string): Promise<[] | [string]> {
    for (let cursor = ''; ; ) {
      const found = await this.#connection.run<[string, string][]>('audit-read', AUDIT_KEY, [
        team,
        cursor,
        SEARCH_STEP,
      ]);
      for (const [at, text] of found) {
        if (parseAuditEntry(at, text).action !== 'putTeam') return [at];
        cursor = at;
      }
      if (found.length < SEARCH_STEP) return [];
    }
  }

  /** Leaves a deleted team's entries to the admin alone. */
  async detach(team: string, upTo: string): Promise<void> {
    const run = () => this.#connection.run<number>('audit-detach', AUDIT_KEY, [team, upTo, LIMITS.auditEntries]);
    while (await this.#connection.durably(AUDIT_KEY, run));
  }

  /** Newest first. A search for a rare target gives a short page and a cursor rather than a slow answer. */
  async list({ team = '', target, limit, cursor = '' }: AuditFilter): Promise<Page<AuditEntry>> {
    const deadline = performance.now() + SEARCH_MS;
    const step = target ? SEARCH_STEP : limit + 1;
    const items: AuditEntry[] = [];
    let next = cursor;
    do {
      const found = await this.#connection.run<[string, string][]>('audit-read', AUDIT_KEY, [team, next, step]);
      for (const [at, text] of found) {
        const entry = parseAuditEntry(at, text);
        if (!target || entry.target === target) {
          if (items.length === limit) return { items, next };
          items.push(entry);
        }
        next = at;
      }
      if (found.length < step) return { items, next: null };
    } while (performance.now() < deadline);
    return { items, next };
  }
}
