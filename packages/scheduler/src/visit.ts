import { randomUUID } from 'node:crypto';
import type { Ledger, ScheduleRef } from '@spotbatch/ledger';
import {
  advanceBackfill,
  type Draft,
  isBackfillDue,
  type Launched,
  planNextVisit,
  takeTriggers,
  updateAndLaunch,
} from '@spotbatch/workflows';

/** Does what is due for one schedule. The rules read nothing themselves, so the gaps that they need are read here. */
export function visit(ledger: Ledger, ref: ScheduleRef): Promise<Launched> {
  const firstGapAfter = async (time: number) => (await ledger.schedules.readGaps(ref, time, 1))[0];
  async function change(draft: Draft): Promise<void> {
    const { rules, backfill } = draft.state;
    const oldestGap = rules.gaps === 'cover' ? await firstGapAfter(0) : undefined;
    takeTriggers(draft, oldestGap?.start);
    if (backfill && isBackfillDue(draft)) {
      const nextGap = backfill.gaps ? await firstGapAfter(backfill.cursor) : undefined;
      advanceBackfill(draft, nextGap, randomUUID().slice(0, 8));
    }
    planNextVisit(draft);
  }
  return updateAndLaunch(ledger, ref, { change }, planNextVisit);
}
