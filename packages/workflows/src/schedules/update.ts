import { setTimeout as sleep } from 'node:timers/promises';
import type { Ledger, ScheduleRef, ScheduleSnapshot, ScheduleState } from '@spotbatch/ledger';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { Draft } from './rules/draft.ts';
import { summarise } from './rules/summary.ts';

const MOST_TRIES = 30;
/** How soon a scheduler looks at a schedule whose editor may have died halfway. */
const EDIT_MS = 5000;

export interface Update {
  /** Makes its changes on the draft. It is called again if another writer came first. */
  change(draft: Draft): unknown;
  /** Gives the state of a schedule that does not exist. Without this, a missing schedule is left alone. */
  create?: (now: number) => ScheduleState;
  /** Names an API call, which is applied once however often it is made. */
  request?: string;
  /** What the caller last saw, to be tried before a fresh read. */
  seen?: ScheduleSnapshot;
  /** Whether to leave the index as it is, because another update follows or a scheduler comes back anyway. */
  skipsIndex?: (draft: Draft) => boolean;
}

interface Updated {
  /** The schedule as it then is. */
  snapshot: ScheduleSnapshot;
  /** The draft that was committed, if `change` was called. */
  draft?: Draft;
  isCommitted: boolean;
}

async function compareAndSet({ schedules }: Ledger, ref: ScheduleRef, update: Update): Promise<Updated> {
  const { change, create, request, seen } = update;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    if (tries > 1) await sleep(Math.random() * 2 * tries);
    const snapshot = (tries === 0 && seen) || (await schedules.read(ref, request));
    const state = snapshot.text ? JSON.parse(snapshot.text) : create?.(snapshot.now);
    if (!state || snapshot.wasApplied) return { snapshot, isCommitted: false };
    const draft = new Draft(ref, state, snapshot.now);
    await change(draft);
    const committed = await schedules.commit(snapshot, draft, request);
    if (committed) return { snapshot: committed, draft, isCommitted: committed !== snapshot };
  }
  throw new SpotbatchError('unavailable', `Schedule "${ref.name}" is being changed by many at once. Try again.`);
}

async function updateIndex({ schedules }: Ledger, { snapshot, draft }: Updated, isDurable: boolean): Promise<void> {
  const { ref, text, revision, openGaps, now } = snapshot;
  const state: ScheduleState | undefined = text ? (draft?.state ?? JSON.parse(text)) : undefined;
  const listing = state && { wakeAt: state.wakeAt, summary: summarise(state, openGaps) };
  await schedules.index[isDurable ? 'putDurably' : 'put'](ref, revision, listing);
  if (state && state.wakeAt <= now) await schedules.alarms.set('now');
}

/** Changes a schedule by compare-and-set, then brings the index up to date and wakes a scheduler if one is needed. */
export async function updateSchedule(ledger: Ledger, ref: ScheduleRef, update: Update): Promise<Updated> {
  const { schedules } = ledger;
  if (update.request) await schedules.index.visitWithin(ref, EDIT_MS);
  const updated = await schedules.inTurn(ref, () => compareAndSet(ledger, ref, update));
  // The steps below are taken also where nothing changed, as the call that made the change may have died before them.
  if (!updated.isCommitted) await schedules.replicated(ref);
  if (!updated.draft || !update.skipsIndex?.(updated.draft))
    await updateIndex(ledger, updated, Boolean(update.request));
  return updated;
}
