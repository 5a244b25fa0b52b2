// Keeps a team's jobs within its caps on width and on live jobs. Each live job holds a share of both.
import type { JobGeneration, Ledger, ShareAnswer, SharePurpose, StoredJob } from '@spotbatch/ledger';
import type { TeamRules } from '@spotbatch/protocol';
import { isHolderLive } from '../jobs/holders.ts';
import { allowsTask, describeForbiddenTask } from './allowed-tasks.ts';

const MOST_CHECKED = 200;

interface TeamRefusal {
  reason: 'over_cap' | 'task_not_allowed';
  detail: string;
}

function describeCap(answer: ShareAnswer, { name, maxWidth, maxLiveJobs }: TeamRules, width: number): TeamRefusal {
  const detail =
    answer === 'too_many'
      ? `Team "${name}" is at its cap on live jobs, which is ${maxLiveJobs}`
      : `Width ${width}${answer === 'full' ? " and the team's other jobs are" : ' is'} over the cap of team "${name}", which is ${maxWidth}`;
  return { reason: 'over_cap', detail };
}

async function takeShare(ledger: Ledger, job: StoredJob, purpose: SharePurpose, width: number, wants: number) {
  const take = () => ledger.teams.shares.take(job, purpose, width, wants);
  let reply = await take();
  const isFull = reply.answer === 'full';
  const isAtCap = isFull || reply.answer === 'too_many';
  if (isAtCap && (await freeEndedShares(ledger, job.team, isFull ? 1 : 0))) reply = await take();
  if (reply.nextInLine) await ledger.jobs.catalog.visitNow(reply.nextInLine);
  return reply;
}

/** Counts a pending job as live, and if it `isReady`, reserves its width. 'wait' means that the width is not free yet. */
export async function admitToTeam(
  ledger: Ledger,
  job: StoredJob,
  isReady: boolean,
): Promise<'ok' | 'wait' | TeamRefusal> {
  const { answer, rules } = await takeShare(ledger, job, 'admit', job.width, isReady ? job.width : 0);
  if (!allowsTask(rules, job.task))
    return { reason: 'task_not_allowed', detail: describeForbiddenTask(rules, job.task) };
  if (answer === 'too_many' || answer === 'too_wide') return describeCap(answer, rules, job.width);
  return answer === 'ok' ? 'ok' : 'wait';
}

/** Reserves a new width for a live job, or says why not. Call `freeUnusedWidth` afterwards. */
export async function reserveWidth(ledger: Ledger, job: StoredJob, width: number): Promise<TeamRefusal | undefined> {
  const { answer, rules } = await takeShare(ledger, job, 'resize', width, job.admitted ? width : 0);
  return answer === 'ok' ? undefined : describeCap(answer, rules, width);
}

export async function freeUnusedWidth(ledger: Ledger, job: StoredJob): Promise<void> {
  await takeShare(ledger, job, 'settle', 0, 0);
}

/** Call it only for a generation that is known to have ended. */
export async function freeShare(ledger: Ledger, job: JobGeneration): Promise<void> {
  const nextInLine = await ledger.teams.shares.free(job);
  if (nextInLine) await ledger.jobs.catalog.visitNow(nextInLine);
}

/** Frees the shares, from `leastWidth` up, of jobs that have ended and are not wrapped up yet. Says if there were any. */
export async function freeEndedShares(ledger: Ledger, team: string, leastWidth = 0): Promise<boolean> {
  const shares = await ledger.teams.shares.sample(team, MOST_CHECKED);
  const freed = await Promise.all(
    shares.map(async (share) => {
      if (share.width < leastWidth || (await isHolderLive(ledger, share))) return false;
      await freeShare(ledger, share);
      return true;
    }),
  );
  return freed.includes(true);
}
