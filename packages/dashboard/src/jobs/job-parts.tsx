import { Badge, Progress } from '@mantine/core';
import type { JobStatus } from '@spotbatch/sdk';
import { Link } from 'react-router';
import { colorOf } from '../display/states.tsx';
import { jobsPath } from '../shell/paths.ts';

export function JobBar({ job, size }: { job: JobStatus; size: number }) {
  const parts = [
    ['succeeded', job.succeeded],
    ['running', job.running],
    ['failed', job.failedUnits],
  ] as const;
  return (
    <Progress.Root size={size} radius="xl" transitionDuration={400}>
      {parts.map(([state, units]) => (
        <Progress.Section
          key={state}
          aria-label={state}
          value={(100 * units) / job.completions}
          color={colorOf(state)}
          miw={units > 0 ? 3 : 0}
        />
      ))}
    </Progress.Root>
  );
}

export const Labels = ({ job }: { job: JobStatus }) =>
  Object.entries(job.labels).map(([name, value]) => (
    <Badge
      key={name}
      component={Link}
      to={jobsPath({ label: `${name}=${value}` })}
      title={`${name}=${value}`}
      color="gray"
      fw={450}
      maw={220}
      style={{ cursor: 'pointer' }}
    >
      {name}={value}
    </Badge>
  ));
