import { Card, Group, Progress, SimpleGrid } from '@mantine/core';
import { formatDuration } from '@spotbatch/protocol/duration';
import { forecastOf } from '@spotbatch/protocol/forecast';
import type { JobSample, JobStatus } from '@spotbatch/sdk';
import { Figure } from '../display/panel.tsx';
import { Elapsed, When } from '../display/when.tsx';
import { count, percentDone, plural, shortCount } from '../display/wording.ts';
import { JobBar } from '../jobs/job-parts.tsx';

const PER = { second: 'a second', minute: 'a minute', hour: 'an hour' };

function Time({ job, samples }: { job: JobStatus; samples: JobSample[] }) {
  const elapsed = <Elapsed start={job.startedAt} end={job.endedAt} />;
  if (job.endedAt) {
    return (
      <Figure label="Duration" value={elapsed}>
        ended <When time={job.endedAt} />
      </Figure>
    );
  }
  const forecast = forecastOf(job, samples);
  if (!forecast) {
    return (
      <Figure label="Time left" value="–">
        {job.state === 'running' && job.running > 0 ? 'known once units succeed' : 'not known while it waits'}
      </Figure>
    );
  }
  if ('stalledMs' in forecast) {
    return (
      <Figure label="Time left" value="–">
        no unit has succeeded for {formatDuration(forecast.stalledMs)}
      </Figure>
    );
  }
  return (
    <Figure label="Time left" value={formatDuration(forecast.leftMs)}>
      at {shortCount(forecast.rate)} units {PER[forecast.per]}
    </Figure>
  );
}

export function Summary({ job, samples }: { job: JobStatus; samples: JobSample[] }) {
  const spent = Math.min(1, job.failedAttempts / job.retryBudget);
  return (
    <Card component="section" aria-label="Progress">
      <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }} mb="md">
        <Figure label="Succeeded" value={count(job.succeeded)}>
          {percentDone(job.succeeded, job.completions)} of {plural(job.completions, 'unit')}
          {job.failedUnits > 0 && `, ${count(job.failedUnits)} failed`}
        </Figure>
        <Time job={job} samples={samples} />
        <Figure label="Running" value={count(job.running)}>
          of a width of {count(job.width)}
        </Figure>
        <Figure label="Failed attempts" value={count(job.failedAttempts)}>
          <Group gap="xs">
            of a budget of {count(job.retryBudget)}
            <Progress
              aria-label="Budget spent"
              value={100 * spent}
              color={spent >= 0.75 ? 'red' : 'yellow'}
              size={5}
              w={56}
            />
          </Group>
        </Figure>
        <Figure label="Lost attempts" value={count(job.losses)}>
          and {count(job.interruptions)} interrupted, none charged
        </Figure>
      </SimpleGrid>
      <JobBar job={job} size={10} />
    </Card>
  );
}
