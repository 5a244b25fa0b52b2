import { SpotbatchError } from '@spotbatch/protocol/errors';
import { connect } from '../client.ts';
import type { DoctorFlags } from '../commands/doctor.ts';
import { EXIT } from '../exit-codes.ts';
import { findServices } from '../local/folder.ts';
import { answer } from '../terminal/output.ts';
import { examine, type Finding } from './finding.ts';
import { checkServices } from './services.ts';
import { checkRedis, checkStore } from './storage.ts';

const NO_COORDINATOR: Finding = {
  check: 'coordinator',
  state: 'skipped',
  message: 'Set SPOTBATCH_URL and SPOTBATCH_TOKEN to check it, the token, the workers and the schedules.',
};

const describe = ({ findings }: { findings: Finding[] }) =>
  findings.map(({ state, check, message }) => `${state.padEnd(9)}${check.padEnd(13)}${message}`).join('\n');

export async function doctor(flags: DoctorFlags): Promise<void> {
  // A `dev` in this folder is the patient only where no other deployment is named.
  const local = flags.url || flags.redisUrl ? undefined : findServices(flags.dir);
  const hasCoordinator = local || flags.url || flags.token || process.env.SPOTBATCH_ADMIN_TOKEN;
  const groups = await Promise.all([
    examine('redis', () => checkRedis(flags.redisUrl ?? local?.redisUrl)),
    examine('store', () => checkStore(flags.checkpoints ?? local?.checkpoints)),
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
