// When a group starts runners, and whom it charges for those that die before they have set up.
import { expect, test } from 'vitest';
import { now } from '../src/clock.ts';
import { LiveAttempt } from '../src/dispatch/live-attempt.ts';
import { stopNow } from '../src/dispatch/stop-orders.ts';
import { describeExit } from '../src/runners/functions/crash.ts';
import { RunnerGroup } from '../src/runners/functions/runner-group.ts';

/** A runner with no process, which computes whenever it has an attempt. */
class StandInRunner {
  state = 'starting';
  hasSetUp = false;
  served = 0;
  silentMs = 0;
  isSuspended = false;
  attempts = new Map();
  load = { isComputing: true, batchSize: 1, heardAt: Number.POSITIVE_INFINITY };
  listener;
  loaded = Promise.resolve();
  #resolve;
  gone = new Promise((resolve) => (this.#resolve = resolve));

  get isAvailable() {
    return this.state === 'serving' && !this.isSuspended;
  }

  knows = () => true;

  start(attempts) {
    for (const attempt of attempts) this.attempts.set(attempt.description.id, attempt);
    this.served += attempts.length;
  }

  finishSetup() {
    Object.assign(this, { state: 'serving', hasSetUp: true });
    this.listener.changed();
  }

  async die() {
    this.state = 'ending';
    this.#resolve(describeExit(null, 'SIGKILL'));
    await this.gone;
  }
}

function groupOnTwoCores() {
  const runners: StandInRunner[] = [];
  const newRunner = () => runners[runners.push(new StandInRunner()) - 1];
  const group = new RunnerGroup({ cores: 2, stallMs: 10_000, newRunner });
  const description = { plan: { attemptTimeoutMs: null } };
  const add = (shareLimit?: number, runUntil = Number.POSITIVE_INFINITY) => {
    const job = { task: { onError: [] }, description, runUntil, ended() {} };
    const attempt = new LiveAttempt(job, { index: 0, attempt: 1, fence: 1, shareLimit });
    group.add([attempt]);
    return attempt;
  };
  return { runners, add };
}

test('an attempt fails if the runner that replaces one killed in its setup is killed there too', async () => {
  const { runners, add } = groupOnTwoCores();
  const attempt = add();
  await runners[0].die();
  expect(attempt.ending).toBeUndefined();
  await runners[1].die();
  expect(attempt.ending).toMatchObject({ outcome: 'failed', error: { code: 'SIGKILL' } });
});

test('runners that are killed in their setup together charge nobody', async () => {
  const { runners, add } = groupOnTwoCores();
  const attempts = [add(1), add(1)];
  await Promise.all([runners[0].die(), runners[1].die()]);
  expect(attempts.map(({ ending }) => ending)).toEqual([undefined, undefined]);
});

test('a runner killed in its setup is forgotten once another has set up', async () => {
  const { runners, add } = groupOnTwoCores();
  add();
  await runners[0].die();
  runners[1].finishSetup();
  const later = add(1);
  await runners[2].die();
  expect(later.ending).toBeUndefined();
});

test('after an added runner has failed to start, no more are added, but a lost one is replaced and attempts run apart', async () => {
  const { runners, add } = groupOnTwoCores();
  add();
  runners[0].finishSetup();
  add();
  await runners[1].die();
  expect(runners).toHaveLength(2);
  add(1);
  expect(runners).toHaveLength(3);
  await runners[0].die();
  expect(runners).toHaveLength(4);
});

test.for([undefined, 1])('no runner starts for an attempt that ended as it waited (share limit %s)', async (limit) => {
  const { runners, add } = groupOnTwoCores();
  add(limit).stop(stopNow('A drain', now()));
  await runners[0].die();
  expect(runners).toHaveLength(1);
});

test.for([undefined, 3])("a runner suspended for one job's lease holds up no other job (share limit %s)", (limit) => {
  const { runners, add } = groupOnTwoCores();
  add(limit);
  runners[0].finishSetup();
  runners[0].load.isComputing = false;
  runners[0].isSuspended = true;
  add(limit, 0);
  expect(runners).toHaveLength(1);
  const renewed = add(limit);
  expect(runners).toHaveLength(2);
  runners[1].finishSetup();
  expect([...runners[1].attempts.values()]).toEqual([renewed]);
});
