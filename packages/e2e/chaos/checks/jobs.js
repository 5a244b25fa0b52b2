// Each check yields the violations that it finds in one job's evidence.
import { isDeepStrictEqual } from 'node:util';
import { historyOf, nameOf, overlapsFailover } from '../evidence.js';
import { PLANNED_FAILURE } from '../work.js';
import { RUNNER_CHECKS, wasAloneOnKilledRunner } from './runners.js';

const laterClaim = ({ attempts }, { index, fence }) => attempts.find((one) => one.index === index && one.fence > fence);

function* countedOnce({ status, units, attempts, spec }) {
  const succeeded = units.filter(({ state }) => state === 'succeeded');
  if (status.succeeded !== succeeded.length) yield `${status.succeeded} successes for ${succeeded.length} units`;
  if (status.running !== 0) yield `${status.running} attempts are running after its end`;
  if (status.state === 'finished' && succeeded.length !== status.completions) yield 'it finished with units left';
  for (const { index, result } of succeeded) {
    const attempt = attempts.find(({ fence }) => fence === result?.fence);
    if (attempt?.index !== index || !attempt.end?.returned) yield `unit ${index} counts with no clean finish`;
    if (!isDeepStrictEqual(result?.item, spec.items?.[index])) yield `unit ${index} had the wrong item`;
  }
}

/** An attempt is charged for what it throws, and for the death of a new runner that it had to itself. */
function* chargedOnlyForFailures(job, run) {
  const unplanned = historyOf(job).filter(
    ({ outcome, error }) => outcome === 'failed' && !error.message.endsWith(PLANNED_FAILURE),
  );
  for (const entry of unplanned) {
    const isDue = entry.error.code === 'SIGKILL' && wasAloneOnKilledRunner(entry, job, run);
    if (!isDue) yield `unit ${entry.index} was charged for: ${entry.error.message}`;
  }
  const failures = job.attempts.filter(({ end }) => end?.failed).length + unplanned.length;
  if (job.status.failedAttempts > failures) yield `${job.status.failedAttempts} failures were charged of ${failures}`;
}

/** While a change of width is on its way, either value may apply. */
function widthAt({ spec, controls }, time) {
  const changes = controls.filter(({ action, sentAt }) => action === 'width' && sentAt <= time);
  const settled = changes.findLastIndex(({ answeredAt, isRefused }) => answeredAt + 1 < time && !isRefused);
  const possible = [spec, ...changes].slice(settled + 1);
  return Math.max(...possible.map(({ width }) => width));
}

function* withinWidth(job) {
  for (const [at, attempt] of job.attempts.entries()) {
    const live = 1 + job.attempts.slice(0, at).filter(({ liveUntil }) => liveUntil > attempt.claimedAt).length;
    const width = widthAt(job, attempt.claimedAt);
    if (live > width) yield `${nameOf(attempt)} made ${live} live attempts at width ${width}`;
  }
}

function* nothingStartsOnceStopped(job) {
  const { status, controls } = job;
  const UNDONE_BY = { cancel: 'retry', pause: 'resume' };
  const closed = [{ why: 'its end', from: Date.parse(status.endedAt) }];
  for (const [at, { action, answeredAt, isRefused }] of controls.entries()) {
    const undone = controls.slice(at).find((later) => later.action === UNDONE_BY[action]);
    if (UNDONE_BY[action] && !isRefused) closed.push({ why: `a ${action}`, from: answeredAt, to: undone?.sentAt });
  }
  const charges = historyOf(job).filter(({ outcome, endedAt }) => outcome === 'failed' && endedAt >= status.startedAt);
  const last = charges.map(({ endedAt }) => Date.parse(endedAt)).sort((a, b) => a - b)[status.retryBudget - 1];
  if (last) closed.push({ why: 'its budget was spent', from: last });
  for (const { why, from, to = Number.POSITIVE_INFINITY } of closed) {
    const late = job.attempts.find(({ claimedAt }) => claimedAt > from + 1 && claimedAt < to);
    if (late) yield `${nameOf(late)} was claimed after ${why}`;
  }
}

function* noStaleWrite(job) {
  for (const { index, result } of job.units.filter(({ state }) => state === 'succeeded')) {
    const later = laterClaim(job, { index, fence: result?.fence });
    if (later) yield `the result of fence ${result.fence} stands, although ${nameOf(later)} was claimed after it`;
  }
  for (const attempt of job.attempts) {
    const later = laterClaim(job, attempt);
    const stale = attempt.saves.find(({ began }) => began > later?.claimedAt + 1);
    if (stale) yield `${nameOf(attempt)} committed a checkpoint after its unit was claimed again`;
  }
}

function* restoresAreWhole({ attempts }) {
  for (const attempt of attempts.filter(({ restored }) => restored)) {
    const { step, isIntact } = attempt.restored;
    const earlier = attempts.filter(({ index, fence }) => index === attempt.index && fence < attempt.fence);
    const committed = Math.max(0, ...earlier.flatMap(({ saves }) => saves.map((save) => save.step)));
    if (!isIntact) yield `${nameOf(attempt)} restored a damaged state`;
    if (step < committed) yield `${nameOf(attempt)} restored step ${step}, although step ${committed} was committed`;
  }
}

/**
 * A worker hands back what the ledger holds in its name without its knowledge. Only a failover in that attempt's own
 * time may cause that.
 */
function* noClaimLeaks(job, { failovers }) {
  for (const { index, error, startedAt, endedAt } of historyOf(job)) {
    const isExcused = overlapsFailover(failovers, Date.parse(startedAt), Date.parse(endedAt));
    if (error?.code === 'write_undone' && !isExcused) yield `a claim of unit ${index} never reached its worker`;
  }
}

function* everyAttemptIsKnown({ attempts }) {
  for (const attempt of attempts) {
    if (attempt.ledgerStatus === 'missing') yield `${nameOf(attempt)} ran, and is not in its unit's history`;
  }
}

function* replaysChangeNothing({ replays = [] }) {
  for (const { before, after } of replays) {
    if (before !== after) yield `an old request, sent again, changed its width from ${before} to ${after}`;
  }
}

export const JOB_CHECKS = {
  countedOnce,
  chargedOnlyForFailures,
  withinWidth,
  nothingStartsOnceStopped,
  noStaleWrite,
  restoresAreWhole,
  noClaimLeaks,
  everyAttemptIsKnown,
  replaysChangeNothing,
  ...RUNNER_CHECKS,
};

/** Over all jobs: none claims a unit while another with the same name has a live attempt. */
export function* oneHolderOfEachName(jobs) {
  for (const held of new Set(jobs.flatMap(({ status }) => status.exclusive))) {
    const attempts = jobs.filter(({ status }) => status.exclusive.includes(held)).flatMap((job) => job.attempts);
    for (const { job, fence, claimedAt } of attempts) {
      const other = attempts.find((one) => one.job !== job && one.fence < fence && one.liveUntil > claimedAt);
      if (other) yield `${job} and ${other.job} both held ${held}`;
    }
  }
}
