import type { Ledger } from '@spotbatch/ledger';
import type { Logger } from '@spotbatch/runtime';
import type { Launched } from '@spotbatch/workflows';
import { visit } from './visit.ts';

const PAGE = 100;
/** How soon a schedule comes round again if the scheduler that took it dies. */
const AGAIN_MS = 3000;

function report(log: Logger, { draft, refusals }: Launched): void {
  if (!draft) return;
  const which = { team: draft.ref.team, schedule: draft.ref.name };
  for (const { id } of draft.launches) {
    const reason = refusals.get(id)?.message;
    if (reason) log.warn({ ...which, job: id, reason }, 'a run was refused');
    else log.info({ ...which, job: id }, 'started a run');
  }
  const causes = new Set(draft.opened.map(({ cause }) => cause).filter((cause) => cause !== 'paused'));
  for (const cause of causes) log.warn({ ...which, cause }, 'a trigger started no run, which leaves a gap');
}

/** Visits a page of the schedules that are due. An error in one schedule does not keep the others from their visit. */
export async function visitDue(ledger: Ledger, log: Logger): Promise<{ visited: number; more: boolean }> {
  const due = await ledger.schedules.index.takeDue(PAGE, AGAIN_MS);
  const visits = await Promise.allSettled(due.map((ref) => visit(ledger, ref)));
  let failures = 0;
  for (const [at, one] of visits.entries()) {
    if (one.status === 'fulfilled') report(log, one.value);
    else if (failures++ === 0) {
      const which = { team: due[at]?.team, schedule: due[at]?.name };
      log.warn({ ...which, reason: ledger.explain(one.reason).message }, 'cannot advance a schedule yet');
    }
  }
  const [first] = visits;
  if (first?.status === 'rejected' && failures === visits.length) throw ledger.explain(first.reason);
  return { visited: due.length, more: due.length === PAGE };
}
