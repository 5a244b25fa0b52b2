import { Anchor, Group, Table, Text } from '@mantine/core';
import type { JobStatus } from '@spotbatch/sdk';
import { Link } from 'react-router';
import { Remark, Rows, To } from '../display/panel.tsx';
import { StateBadge } from '../display/states.tsx';
import { Elapsed, When } from '../display/when.tsx';
import { count, percentDone } from '../display/wording.ts';
import { useSession } from '../session/session.ts';
import { jobPath, jobsPath } from '../shell/paths.ts';
import { JobBar, Labels } from './job-parts.tsx';

const WAITS = {
  no_worker: 'no worker',
  no_capacity: 'short of workers',
  backoff: 'in backoff',
  after: 'after other jobs',
  exclusive: 'name is held',
  team_cap: "at the team's cap",
  error: 'stuck on an error',
};

const FilterBy = ({ name, value }: { name: string; value: string }) => (
  <Anchor component={Link} to={jobsPath({ [name]: value })} c="dimmed" title={`All jobs of this ${name}`}>
    {value}
  </Anchor>
);

export function JobRows({ jobs }: { jobs: JobStatus[] }) {
  const showsTeams = useSession().team === null;
  const columns = [
    'Job',
    showsTeams && 'Team',
    'State',
    'Progress',
    'Running',
    'Failed attempts',
    'Duration',
    'Created',
  ];
  return (
    <Rows columns={columns} minWidth={900}>
      {jobs.map((job) => (
        <Table.Tr key={jobPath(job)}>
          <Table.Td maw={420}>
            <Text size="sm" fw={550}>
              <To path={jobPath(job)}>{job.id}</To>
            </Text>
            <Group gap={6} fz="xs" mih={22}>
              <FilterBy name="task" value={job.task} />
              <Labels job={job} />
            </Group>
          </Table.Td>
          {showsTeams && (
            <Table.Td>
              <FilterBy name="team" value={job.team} />
            </Table.Td>
          )}
          <Table.Td title={job.message ?? job.waiting?.message}>
            <StateBadge state={job.state} />
            {job.waiting && <Remark>{WAITS[job.waiting.cause]}</Remark>}
            {job.reason && job.reason !== 'cancelled' && <Remark>{job.reason.replaceAll('_', ' ')}</Remark>}
          </Table.Td>
          <Table.Td w="22%">
            <Group justify="space-between" mb={4} wrap="nowrap">
              <Remark>
                {count(job.succeeded)} / {count(job.completions)}
              </Remark>
              <Remark>{percentDone(job.succeeded, job.completions)}</Remark>
            </Group>
            <JobBar job={job} size={6} />
          </Table.Td>
          <Table.Td>{job.endedAt ? '–' : `${count(job.running)} / ${count(job.width)}`}</Table.Td>
          <Table.Td>
            {job.failedAttempts > 0 ? `${count(job.failedAttempts)} / ${count(job.retryBudget)}` : '–'}
          </Table.Td>
          <Table.Td>
            <Elapsed start={job.startedAt} end={job.endedAt} />
          </Table.Td>
          <Table.Td c="dimmed">
            <When time={job.createdAt} />
          </Table.Td>
        </Table.Tr>
      ))}
    </Rows>
  );
}
