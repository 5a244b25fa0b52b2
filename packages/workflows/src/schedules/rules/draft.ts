import { isoOf, periodOf, type Span, subtract, unite } from '@spotbatch/calendar';
import type {
  Era,
  JobTemplate,
  Run,
  ScheduleChanges,
  ScheduleRef,
  ScheduleState,
  StoredGap,
  Trigger,
} from '@spotbatch/ledger';
import type { SkipCause, TriggerRecord } from '@spotbatch/protocol';
import { firstUnrecorded } from './timeline.ts';

/** How long the process that decided on a run has to create the run's job, before another process may. */
export const LAUNCH_MS = 3000;

const recordOf = (trigger: Span, fields: Pick<TriggerRecord, 'outcome'> & Partial<TriggerRecord>): TriggerRecord => ({
  ...{ time: isoOf(trigger.end), jobId: null, count: 1, period: periodOf(trigger) },
  ...{ cause: null, message: null, run: null, durationMs: null },
  ...fields,
});

/** A schedule as it was read at `now`, and the changes to it, which are committed together or not at all. */
export class Draft implements ScheduleChanges {
  readonly ref: ScheduleRef;
  readonly now: number;
  readonly state: ScheduleState;
  readonly records: ScheduleChanges['records'] = [];
  opened: StoredGap[] = [];
  readonly closed: Span[] = [];
  /** The runs whose jobs the committer must create. */
  readonly launches: Run[] = [];
  job: JobTemplate | undefined;
  isDeleted = false;

  constructor(ref: ScheduleRef, state: ScheduleState, now: number) {
    this.ref = ref;
    this.state = state;
    this.now = now;
  }

  /** Moves the cursor past a trigger, and returns the part of its period that no run has accounted for. */
  pass({ start, end }: Span): Span[] {
    const { state } = this;
    const owed = subtract([{ start, end }], ...state.early, ...(state.tried ?? []));
    if (!state.last) state.firstPeriodStart = start;
    state.last = { start, end };
    state.range = null;
    state.early = state.early.filter((span) => span.end > end);
    return owed;
  }

  noteQueued(trigger: Span, message: string | null = null): void {
    this.#record(recordOf(trigger, { outcome: 'queued', message }));
  }

  noteStarted(trigger: Span, jobId: string): void {
    this.state.triggers.started++;
    this.#record(recordOf(trigger, { outcome: 'started', jobId, run: 'live' }));
  }

  /** Records that a trigger starts no run, and opens its gap. */
  skip(trigger: Trigger, owed: Span[], cause: SkipCause, message: string): void {
    this.state.triggers.skipped++;
    this.#record(recordOf(trigger, { outcome: 'skipped', cause, message }));
    this.#openUnrun(trigger, owed, cause);
  }

  /** Passes `count` triggers, from `first` to the end of `last`, with one record, which may be the one before. */
  skipRange(first: Trigger, last: Span, count: number, cause: 'missed' | 'paused', message: string): void {
    const { state } = this;
    const outcome = cause === 'missed' ? cause : 'skipped';
    const before = state.range?.cause === cause ? state.range : recordOf(first, { outcome, cause, message, count: 0 });
    this.#openUnrun(first, this.pass({ start: first.start, end: last.end }), cause);
    state.last = last;
    state.range = { ...before, count: before.count + count, period: { ...before.period, end: isoOf(last.end) } };
    state.triggers[outcome] += count;
    this.#record(state.range);
  }

  open(gap: StoredGap): void {
    this.opened.push(gap);
    if (gap.cause !== 'paused') this.state.lastGapAt = Math.max(this.state.lastGapAt, gap.end);
  }

  /** Takes a span out of the gaps, and out of all that could yet become one. */
  close(span: Span): void {
    const { state } = this;
    this.closed.push(span);
    this.opened = this.opened.flatMap((gap) => subtract([gap], span).map((rest) => ({ ...gap, ...rest })));
    for (const pending of [...state.live, ...state.queue]) pending.owed = subtract(pending.owed, span);
    if (span.end > (state.last?.end ?? state.createdAt)) state.early = unite([...state.early, span]);
  }

  start(run: Omit<Run, 'generation' | 'createdAt'>): void {
    const started = { ...run, generation: 1, createdAt: this.now };
    this.state.live.push(started);
    this.launch(started);
  }

  launch(run: Run): void {
    run.launchBy = this.now + LAUNCH_MS;
    this.launches.push(run);
  }

  /** Changes the timing or the pause from now on. Earlier triggers keep the timing and the pause that they fell under. */
  beginEra(change: Partial<Pick<Era, 'timing' | 'paused'>>): void {
    const { state } = this;
    const present = state.eras.at(-1) as Era;
    state.eras.push({ ...present, ...change, since: Math.max(this.now, present.since) });
    this.dropSpentEras();
    this.wake();
  }

  dropSpentEras(): void {
    const { state } = this;
    state.eras = state.eras.filter(
      (_, at) => at === state.eras.length - 1 || firstUnrecorded(state, at).time !== undefined,
    );
  }

  /** Has a scheduler look at the schedule by the time `at`. */
  wake(at = this.now): void {
    this.state.wakeAt = Math.min(this.state.wakeAt, at);
  }

  #record(record: TriggerRecord): void {
    this.records.push([Date.parse(record.time), JSON.stringify(record)]);
  }

  #openUnrun({ grid }: Trigger, owed: Span[], cause: SkipCause): void {
    for (const span of owed) this.open({ ...span, cause, grid: JSON.stringify(grid) });
  }
}
