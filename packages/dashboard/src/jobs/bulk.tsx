import { messageOf } from '@spotbatch/protocol/errors';
import type { JobState, JobStatus } from '@spotbatch/sdk';
import { plural } from '../display/wording.ts';
import { CONTROLS, type Control } from '../job/controls.ts';
import { Action } from '../live/action.tsx';
import { useLive } from '../live/use-live.ts';
import { useSession } from '../session/session.ts';
import type { Filtering } from './filter.ts';

const MOST_JOBS = 500;
const COUNT_EVERY_MS = 5000;

function BulkAction({ control, filtering: { filter, team } }: { control: Control; filtering: Filtering }) {
  const { client } = useSession();
  const { label, icon, effect, states } = CONTROLS[control];
  const state = states.filter((one: JobState) => filter.state.length === 0 || filter.state.includes(one));
  const { data, isPlaceholderData } = useLive(
    team,
    ['matching', control, filter],
    async (one, options) => (state.length > 0 ? one.list({ ...filter, state, limit: MOST_JOBS }, options) : null),
    COUNT_EVERY_MS,
  );
  if (!data?.items.length || isPlaceholderData) return null;

  // Only the jobs that were counted, and only those generations: what has come since is left alone.
  async function run(jobs: JobStatus[]) {
    const refusals: string[] = [];
    for (const job of jobs) {
      await client(job.team)
        [control](job, { generation: job.generation })
        .catch((error) => refusals.push(`${job.id}: ${messageOf(error)}`));
    }
    if (refusals.length > 0) throw new Error(`${refusals.length} of ${jobs.length} were refused. ${refusals[0]}`);
  }

  const jobs = plural(data.items.length, 'job');
  const text = `${effect} ${data.next ? 'More jobs may match: these are the newest.' : ''}`;
  const ask = { title: `${label} ${jobs} of this list?`, text, confirm: `${label} ${jobs}` };
  return (
    <Action
      label={`${label} ${data.items.length}`}
      icon={icon}
      size="xs"
      ask={{ ...ask, isDestructive: control === 'cancel' }}
      run={() => run(data.items)}
    />
  );
}

/** Acts on all that the filter matches, on later pages too. */
export const BulkActions = ({ filtering }: { filtering: Filtering }) =>
  (Object.keys(CONTROLS) as Control[]).map((control) => (
    <BulkAction key={control} control={control} filtering={filtering} />
  ));
