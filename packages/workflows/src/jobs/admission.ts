// Takes a pending job to running. It must have its dependencies, then its exclusive names, then its team's width.
import type { AdmissionDecision, Ledger, ObservedJob, StoredJob } from '@spotbatch/ledger';
import { admitToTeam } from '../teams/caps.ts';
import { watchDependencies } from './dependencies.ts';
import { describeHeldName, takeNames } from './exclusive-names.ts';

const BROKEN_DEPENDENCY: Partial<Record<ObservedJob['state'], string>> = {
  failed: 'failed',
  cancelled: 'was cancelled',
  missing: 'no longer exists',
};

async function decideOnDependenciesAndNames(ledger: Ledger, job: StoredJob): Promise<AdmissionDecision> {
  const seen = await watchDependencies(ledger, job);
  const finished = seen.flatMap(({ id, state }) => (state === 'finished' ? id : []));
  const broken = seen.find(({ state }) => BROKEN_DEPENDENCY[state]);
  if (broken) {
    const detail = `It was to run after job "${broken.id}", which ${BROKEN_DEPENDENCY[broken.state]}`;
    return { decision: 'dependency_failed', finished, broken: broken.id, detail };
  }
  if (finished.length < seen.length) return { decision: 'wait', finished };
  const held = await takeNames(ledger, job);
  if (!held) return { decision: 'start', finished };
  const decision = job.plan.whenHeld === 'wait' ? 'wait' : 'exclusive_held';
  return { decision, finished, detail: describeHeldName(job, held) };
}

async function decide(ledger: Ledger, job: StoredJob): Promise<AdmissionDecision> {
  const own = await decideOnDependenciesAndNames(ledger, job);
  if (own.decision !== 'start' && own.decision !== 'wait') return own;
  const share = await admitToTeam(ledger, job, own.decision === 'start');
  if (share === 'ok') return own;
  return share === 'wait' ? { ...own, decision: 'wait' } : { ...own, decision: share.reason, detail: share.detail };
}

/** `alongside` runs once the decision is stored, in the same round trip as the sending of slots. */
export async function admit<Value>(ledger: Ledger, job: StoredJob, alongside: () => Promise<Value>): Promise<Value> {
  const [decision, { spread }] = await Promise.all([decide(ledger, job), ledger.workers.fleet.recentTask(job.task)]);
  const offers = await ledger.jobs.admit(job, decision, spread);
  return (await Promise.all([alongside(), ledger.jobs.slots.enqueue(job, offers)]))[0];
}
