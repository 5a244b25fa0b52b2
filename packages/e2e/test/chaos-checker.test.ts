// The checker of chaos runs, on made-up evidence: a checker that sees nothing passes every run.
import { expect, test } from 'vitest';
import { JOB_CHECKS, oneHolderOfEachName } from '../chaos/checks/jobs.js';
import { countStartsByRunner, joinAttempts } from '../chaos/evidence.js';

const [WORKER, RUNNER] = [100, 101];
const ms = (second: number) => Date.UTC(2027, 0, 1) + 1000 * second;
const iso = (second: number) => new Date(ms(second)).toISOString();
const failover = (from: number, to: number) => ({ from: ms(from), to: ms(to) });

/** What a task wrote of an attempt that ran between two seconds. Its fence is the first. */
const ran = (index: number, from: number, to: number, more = {}) => ({
  index,
  fence: from,
  claimedAt: ms(from),
  start: { at: ms(from), worker: WORKER, runner: RUNNER },
  saves: [],
  end: { at: ms(to), returned: true },
  ...more,
});

/** What the ledger says of an attempt. */
const inHistory = (index: number, from: number, to: number, more = {}) => ({
  index,
  attempt: 1,
  outcome: 'interrupted',
  error: { message: 'A drain' },
  worker: `a-host-${WORKER}-0a0a0a`,
  startedAt: iso(from),
  endedAt: iso(to),
  ...more,
});

/** A cancelled job of three units. `successes` are the recorded attempts whose results stand. */
function jobOf({ recorded = [], history = [], successes = [], failovers = [], status = {}, ...more }) {
  const units = [0, 1, 2].map((index) => {
    const success = successes.find((attempt) => attempt.index === index);
    const attempts = history.filter((attempt) => attempt.index === index);
    return { index, state: success ? 'succeeded' : 'pending', result: success && { fence: success.fence }, attempts };
  });
  const all = [...recorded, ...successes].sort((a, b) => a.fence - b.fence);
  return {
    spec: { width: 1 },
    controls: [],
    status: {
      ...{ state: 'cancelled', completions: 3, succeeded: successes.length, running: 0, failedAttempts: 0 },
      ...{ retryBudget: 10, startedAt: iso(0), endedAt: iso(1000), ...status },
    },
    units,
    attempts: joinAttempts(all, units, failovers),
    ...more,
  };
}

function failedChecks(evidence): string[] {
  const { failovers = [], faults = [] } = evidence;
  const job = jobOf(evidence);
  const run = { failovers, faults, startsByRunner: countStartsByRunner(job.attempts) };
  return Object.keys(JOB_CHECKS).filter((check) => [...JOB_CHECKS[check](job, run)].length > 0);
}

const leak = inHistory(0, 100, 103, { error: { code: 'write_undone', message: 'Redis lost it' } });
const saved = (step: number, second: number) => ({ saves: [{ step, began: ms(second) }] });

test.for([
  ['one unit after another', { successes: [ran(0, 1, 2), ran(1, 3, 4)] }, []],
  ['two at width 1', { successes: [ran(0, 1, 5), ran(1, 3, 4)] }, ['withinWidth']],
  [
    'a reaped attempt that runs on',
    { recorded: [ran(0, 1, 9)], history: [inHistory(0, 1, 2)], successes: [ran(1, 3, 4)] },
    [],
  ],

  ['a leaked claim', { history: [leak] }, ['noClaimLeaks']],
  ['a leak before a failover', { history: [leak], failovers: [failover(200, 220)] }, ['noClaimLeaks']],
  ['a leak after a failover', { history: [leak], failovers: [failover(20, 40)] }, ['noClaimLeaks']],
  ['a claim in a failover', { history: [leak], failovers: [failover(90, 110)] }, []],
  ['an older attempt whose end a failover undid', { history: [leak], failovers: [failover(102, 120)] }, []],

  [
    'an attempt that the history lacks, beside another',
    { recorded: [ran(0, 1, 5)], successes: [ran(1, 3, 4)] },
    ['withinWidth', 'everyAttemptIsKnown'],
  ],
  ['the same in a failover', { recorded: [ran(0, 1, 5)], successes: [ran(1, 3, 4)], failovers: [failover(0, 2)] }, []],
  [
    'an attempt too old for the history, which may have been reaped',
    { recorded: [ran(0, 1, 5)], history: [inHistory(0, 8, 9, { attempt: 2 })], successes: [ran(1, 3, 4)] },
    [],
  ],
  [
    'the same, if it committed after the other began',
    { recorded: [ran(0, 1, 5, saved(1, 4))], history: [inHistory(0, 8, 9, { attempt: 2 })], successes: [ran(1, 3, 4)] },
    ['withinWidth'],
  ],

  ['a success counted twice', { successes: [ran(0, 1, 2)], status: { succeeded: 2 } }, ['countedOnce']],
  ['a success that threw', { successes: [ran(0, 1, 2, { end: { at: ms(2) } })] }, ['countedOnce']],
  ['a charge with no failure', { status: { failedAttempts: 1 } }, ['chargedOnlyForFailures']],
  [
    'a claim after a pause',
    { successes: [ran(0, 5, 6)], controls: [{ action: 'pause', sentAt: ms(1), answeredAt: ms(2) }] },
    ['nothingStartsOnceStopped'],
  ],
  [
    'a stale result',
    { successes: [ran(0, 1, 2)], recorded: [ran(0, 3, 4)], history: [inHistory(0, 3, 4)] },
    ['noStaleWrite'],
  ],
  [
    'a restore from before a commit',
    {
      recorded: [ran(0, 1, 3, saved(25, 2))],
      history: [inHistory(0, 1, 3)],
      successes: [ran(0, 4, 5, { restored: { step: 0, isIntact: true } })],
    },
    ['restoresAreWhole'],
  ],
  ['a replay that is ignored', { replays: [{ before: 2, after: 2 }] }, []],
  ['a replay that is applied', { replays: [{ before: 2, after: 5 }] }, ['replaysChangeNothing']],
])('%s', ([, evidence, expected]) => {
  expect(failedChecks(evidence)).toEqual(expected);
});

const fault = (name: string, from: number, to: number, more = {}) => ({
  name,
  service: WORKER,
  ...failover(from, to),
  ...more,
});
const killed = fault('kill runner', 12, 12, { child: RUNNER });
const frozen = (from: number, to: number) => fault('freeze', from, to, { mayCostLease: true, stopsRenewals: true });
/** Unit 0's attempt, from second 10 to 13, which wrote no end. */
const cutShort = (outcome: string, error: object) => ({
  recorded: [ran(0, 10, 13, { end: undefined })],
  history: [inHistory(0, 10, 13, { outcome, error: { message: 'It ended', ...error } })],
});
const charged = { ...cutShort('failed', { code: 'SIGKILL' }), status: { failedAttempts: 1 } };
const lost = cutShort('lost', { name: 'WorkerLost' });
const programLost = { ...cutShort('lost', { name: 'ProgramLost' }), status: { task: 'program' } };
const setApart = cutShort('interrupted', { message: 'Its runner crashed. It runs again apart' });
const earlier = [ran(1, 1, 2), ran(2, 3, 4)];

test.for([
  ['a charge for a runner that the attempt had to itself', { ...charged, faults: [killed] }, []],
  ['a charge for a runner that died before its first record', { ...charged, recorded: [], faults: [killed] }, []],
  ['a charge for a used runner', { ...charged, successes: earlier, faults: [killed] }, ['chargedOnlyForFailures']],
  ['a charge for a runner that the run did not kill', charged, ['chargedOnlyForFailures']],
  ['a loss with a runner', { ...lost, faults: [killed] }, ['runnerFaultIsNoLoss']],
  ['the same with a frozen worker', { ...lost, faults: [killed, frozen(9, 13)] }, []],
  ['the same with a worker frozen long before', { ...lost, faults: [killed, frozen(1, 2)] }, ['runnerFaultIsNoLoss']],
  ['a program lost with its launcher', { ...programLost, faults: [fault('kill launcher', 12, 12)] }, []],
  ['a program lost for no reason', programLost, ['onlyProgramsAreLostWithLauncher']],
  ['a unit that runs apart', { ...setApart, successes: [ran(0, 14, 15, { start: { runner: 102 } })] }, []],
  [
    'a unit that runs on a much used runner again',
    {
      recorded: [ran(0, 5, 6), ...setApart.recorded],
      history: [inHistory(0, 5, 6), ...setApart.history],
      successes: [...earlier, ran(0, 14, 15)],
    },
    ['interruptedUnitsRunApart'],
  ],
  ['an attempt that goes on after a freeze', { successes: [ran(0, 1, 10)], faults: [frozen(2, 9)] }, []],
  ['one that runs on in it', { successes: [ran(0, 1, 8)], faults: [frozen(2, 9)] }, ['suspendedWithoutLease']],
  [
    'the same with no launcher',
    { successes: [ran(0, 1, 8)], faults: [frozen(2, 9), fault('kill launcher', 3, 3)] },
    [],
  ],
])('%s', ([, evidence, expected]) => {
  expect(failedChecks(evidence)).toEqual(expected);
});

test('an attempt that the history lacks still holds its exclusive name', () => {
  const status = { exclusive: ['books'] };
  const first = jobOf({ status, recorded: [ran(0, 1, 5, { job: 'a' })] });
  const second = jobOf({ status, successes: [ran(0, 3, 4, { job: 'b' })] });
  expect([...oneHolderOfEachName([first, second])]).toEqual(['b and a both held books']);
});
