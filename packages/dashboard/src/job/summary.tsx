import { Card, Group, Progress, SimpleGrid } from '@mantine/core';
import { formatDuration } from '@spotbatch/protocol/duration';
import type { JobSample, JobStatus } from '@spotbatch/sdk';
import { Figure } from '../display/panel.tsx';
import { Elapsed, When } from '../display/when.tsx';
import { count, percentDone, plural, shortCount } from '../display/wording.ts';
import { JobBar } from '../jobs/job-parts.tsx';
import { paceOf, stallOf } from './pace.ts';

function describePace(perSecond: number): string {
  const [rate, span] =
    perSecond >= 1
      ? [perSecond, 'a second']
      : perSecond >= 1 / 60
        ? [perSecond * 60, 'a minute']
        : [perSecond * 3600, 'an hour'];
  return `at ${shortCount(rate)} units ${span}`;
}

function Time({ job, samples }: { job: JobStatus; samples: JobSample[] }) {
  const elapsed = <Elapsed start={job.startedAt} end={job.endedAt} />;
  if (job.endedAt) {
    return (
      <Figure label="Duration" value={elapsed}>
        ended <When time={job.endedAt} />
      </Figure>
    );
  }
  const pace = paceOf(samples);
  if (!pace || job.state !== 'running' || job.waiting?.cause === 'no_worker') {
    return (
      <Figure label="Time left" value="–">
        {job.state === 'running' && job.running > 0 ? 'known once units succeed' : 'not known while it waits'}
      </Figure>
    );
  }
  const stallMs = stallOf(samples, pace);
  if (stallMs) {
    return (
      <Figure label="Time left" value="–">
        no unit has succeeded for {formatDuration(stallMs)}
      </Figure>
    );
  }
  const seconds = Math.ceil((job.completions - job.succeeded - job.failedUnits) / pace);
  return (
    <Figure label="Time left" value={formatDuration(1000 * seconds)}>
      {describePace(pace)}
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
