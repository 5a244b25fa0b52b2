import { SpotbatchError } from '@spotbatch/protocol/errors';
import { type ClientFlags, connect } from '../client.ts';
import { EXIT } from '../exit-codes.ts';
import { findServices } from '../local/folder.ts';
import { answer } from '../terminal/output.ts';
import { type DoctorFinding, runCheck } from './finding.ts';
import { checkServices } from './services.ts';
import { checkRedis, checkStore } from './storage.ts';

export interface DoctorFlags extends ClientFlags {
  redisUrl?: string;
  checkpoints?: string;
}

const NO_COORDINATOR: DoctorFinding = {
  check: 'coordinator',
  state: 'skipped',
  message: 'Set SPOTBATCH_URL and SPOTBATCH_TOKEN to check it, the token, the workers and the schedules.',
};

const describe = ({ findings }: { findings: DoctorFinding[] }) =>
  findings.map(({ state, check, message }) => `${state.padEnd(9)}${check.padEnd(13)}${message}`).join('\n');

export async function doctor(flags: DoctorFlags): Promise<void> {
  // A `dev` in this folder is checked only when no other deployment is named.
  const local = flags.url || flags.redisUrl ? undefined : findServices(flags.dir);
  const hasCoordinator = local || flags.url || flags.token || process.env.SPOTBATCH_ADMIN_TOKEN;
  const groups = await Promise.all([
    runCheck('redis', () => checkRedis(flags.redisUrl ?? local?.redisUrl)),
    runCheck('store', () => checkStore(flags.checkpoints ?? local?.checkpoints)),
    hasCoordinator ? checkServices(() => connect(flags)) : [NO_COORDINATOR],
  ]);
  const findings = groups.flat();
  if (findings.every(({ state }) => state === 'skipped')) {
    const settings = 'SPOTBATCH_REDIS_URL, SPOTBATCH_CHECKPOINTS, or SPOTBATCH_URL and SPOTBATCH_TOKEN';
    throw new SpotbatchError('bad_setting', `There is nothing to check. Set ${settings}, or start \`spotbatch dev\`.`);
  }
  const ok = !findings.some(({ state }) => state === 'failed');
  await answer(flags, { ok, findings }, describe);
  process.exitCode = ok ? EXIT.ok : EXIT.checkFailed;
}
