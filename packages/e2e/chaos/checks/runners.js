// Checks of what a fault of a runner, of a launcher or of a whole worker may cost an attempt. Each takes one job's
// evidence, and the whole run's: the `faults` that were injected, and `startsByRunner`.
import { historyOf, nameOf, workerPidOf } from '../evidence.js';
import { LEASE_MS } from '../work.js';

/** How late a process may notice a fault, or its end, on a busy machine. */
const NOTICE_MS = 3000;
/** How late a launcher may suspend a process on a busy machine. */
const SUSPEND_MS = 1000;
/** A quarter of a worker's 12 seats, and of a few attempts that it has given up on. */
const MOST_ATTEMPTS_APART = 4;

/** The faults that acted on this attempt's worker, or on Redis, during the attempt or just before it. */
function faultsDuring(entry, faults) {
  const [began, ended] = [Date.parse(entry.startedAt), Date.parse(entry.endedAt)];
  const isItsOwn = ({ service }) => service === undefined || service === workerPidOf(entry);
  return faults.filter((fault) => isItsOwn(fault) && fault.from <= ended && fault.to + NOTICE_MS > began);
}

/** Whether the run killed the runner of this entry of a history, and no other attempt had ever started on that runner. */
export function wasAloneOnKilledRunner(entry, { attempts }, { faults, startsByRunner }) {
  const killed = faultsDuring(entry, faults).flatMap(({ name, child }) => (name === 'kill runner' && child) || []);
  const runner = attempts.find((attempt) => attempt.entry === entry)?.start.runner;
  // A runner can die before its first attempt has written its record.
  if (!runner) return killed.some((pid) => !startsByRunner.has(pid));
  return killed.includes(runner) && startsByRunner.get(runner) === 1;
}

function* runnerFaultIsNoLoss({ attempts }, { faults }) {
  for (const attempt of attempts.filter(({ entry }) => entry?.outcome === 'lost')) {
    const during = faultsDuring(attempt.entry, faults);
    const fault = during.find(({ child }) => child && child === attempt.start.runner);
    if (fault && !during.some(({ mayCostLease }) => mayCostLease))
      yield `${nameOf(attempt)} was lost after "${fault.name}", although its worker could renew its lease`;
  }
}

/** Any other attempt is lost only with its worker. */
function* onlyProgramsAreLostWithLauncher(job, { faults }) {
  for (const entry of historyOf(job)) {
    if (entry.outcome !== 'lost' || entry.error.name === 'WorkerLost') continue;
    const hasLostLauncher = faultsDuring(entry, faults).some(({ name }) => name === 'kill launcher');
    if (job.status.task !== 'program' || !hasLostLauncher)
      yield `unit ${entry.index} was lost to: ${entry.error.message}`;
  }
}

export const isToRunApart = ({ outcome, error }) => outcome === 'interrupted' && /runs again apart/.test(error.message);

function* interruptedUnitsRunApart(job, { startsByRunner }) {
  for (const { index, endedAt } of historyOf(job).filter(isToRunApart)) {
    for (const attempt of job.attempts.filter((one) => one.index === index && one.claimedAt > Date.parse(endedAt))) {
      const starts = startsByRunner.get(attempt.start.runner);
      if (starts > MOST_ATTEMPTS_APART)
        yield `${nameOf(attempt)} was to run apart, and its runner had ${starts} attempts`;
    }
  }
}

function* suspendedWithoutLease({ attempts }, { faults }) {
  for (const attempt of attempts) {
    const { start, end } = attempt;
    const own = faults.filter(({ service }) => service === start.worker);
    for (const { name, from, to } of own.filter(({ stopsRenewals }) => stopsRenewals)) {
      const at = [start.at, end?.at].find((time) => time > from + LEASE_MS + SUSPEND_MS && time < to);
      // A launcher that is dead suspends nothing, and the end of a runner's freeze also ends its suspension.
      const isExcuse = (fault) =>
        (fault.name === 'kill launcher' || (fault.name === 'freeze runner' && fault.child === start.runner)) &&
        fault.from < at &&
        fault.to + NOTICE_MS > from;
      if (at && !own.some(isExcuse)) yield `${nameOf(attempt)} still ran ${at - from} ms into "${name}" of its worker`;
    }
  }
}

export const RUNNER_CHECKS = {
  runnerFaultIsNoLoss,
  onlyProgramsAreLostWithLauncher,
  interruptedUnitsRunApart,
  suspendedWithoutLease,
};
