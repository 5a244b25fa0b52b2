import { Alert, Group, Stack } from '@mantine/core';
import type { JobStatus } from '@spotbatch/sdk';
import { useParams } from 'react-router';
import { Facts, Heading, Pairs, Panel, To } from '../display/panel.tsx';
import { Legend, StateBadge } from '../display/states.tsx';
import { When } from '../display/when.tsx';
import { dayAndTime, describePeriod } from '../display/wording.ts';
import { Labels } from '../jobs/job-parts.tsx';
import { Loaded } from '../live/loaded.tsx';
import { useJob, useOfJob } from '../live/use-live.ts';
import { jobPath, jobsPath, schedulePath } from '../shell/paths.ts';
import { CheckpointCost } from './checkpoint-cost.tsx';
import { FailedUnits, Failures } from './failures.tsx';
import { JobActions } from './job-actions.tsx';
import { Summary } from './summary.tsx';
import { UnitMapPanel } from './unit-map.tsx';
import { WIDTH_KEYS, WidthChart } from './width-chart.tsx';

function Details({ job }: { job: JobStatus }) {
  const { team, schedule, period } = job;
  const after = job.after.map((id) => (
    <To key={id} path={jobPath({ team, id })}>
      {id}
    </To>
  ));
  const facts = {
    Team: team,
    Schedule: schedule && <To path={schedulePath(team, schedule)}>{schedule}</To>,
    Period: period && describePeriod(period),
    Created: dayAndTime(job.createdAt),
    Started: job.startedAt && dayAndTime(job.startedAt),
    Ended: job.endedAt && dayAndTime(job.endedAt),
    Deadline: job.deadlineAt && dayAndTime(job.deadlineAt),
    Retries: job.generation - 1,
    Priority: job.priority,
    Exclusive: job.exclusive.join(', '),
    After: after.length > 0 && <Group gap="xs">{after}</Group>,
  };
  return (
    <Panel title="Details">
      <Facts facts={facts} />
    </Panel>
  );
}

function Job({ job }: { job: JobStatus }) {
  const samples = useOfJob(job, ['samples'], (client, options) => client.views.samples(job, options));
  const about = (
    <>
      <span>
        <To path={jobsPath({ task: job.task })}>{job.task}</To> · {job.startedAt ? 'started' : 'created'}{' '}
        <When time={job.startedAt ?? job.createdAt} />
      </span>
      <Labels job={job} />
    </>
  );
  return (
    <>
      <Heading
        title={job.id}
        trail={[['Jobs', '/jobs']]}
        badge={<StateBadge state={job.state} size="lg" />}
        about={about}
      >
        <JobActions job={job} />
      </Heading>
      <Stack>
        {job.message && <Alert color={job.reason === 'cancelled' ? 'gray' : 'red'}>{job.message}</Alert>}
        {job.waiting && <Alert color="yellow">{job.waiting.message}</Alert>}
        {job.warnings.length > 0 && <Alert color="yellow">{job.warnings.join(' ')}</Alert>}
        <Summary job={job} samples={samples.data ?? []} />
        <Pairs>
          <UnitMapPanel job={job} />
          <Panel title="Width over time" aside={<Legend keys={WIDTH_KEYS} />}>
            <Loaded query={samples} height={210}>
              {(data) => <WidthChart samples={data} />}
            </Loaded>
          </Panel>
          <Failures job={job} />
          {job.checkpoints && <CheckpointCost job={job} summary={job.checkpoints} />}
          {job.failedUnits > 0 && <FailedUnits job={job} />}
          <Details job={job} />
        </Pairs>
      </Stack>
    </>
  );
}

export function JobPage() {
  const { team = '', id = '' } = useParams();
  return <Loaded query={useJob(team, id)}>{(job) => <Job job={job} />}</Loaded>;
}
