import { Card, Code, Group, Progress, SimpleGrid, Stack, Table } from '@mantine/core';
import type { JobStatus, WorkerStatus } from '@spotbatch/sdk';
import { Empty, Figure, Heading, Panel, Remark, Rows, To } from '../display/panel.tsx';
import { colorOf, StateBadge } from '../display/states.tsx';
import { When } from '../display/when.tsx';
import { count, percentDone, plural } from '../display/wording.ts';
import { JobRows } from '../jobs/job-rows.tsx';
import { Action } from '../live/action.tsx';
import { Loaded } from '../live/loaded.tsx';
import { useLive } from '../live/use-live.ts';
import { useSession } from '../session/session.ts';
import { jobsPath } from '../shell/paths.ts';

const MOST_JOBS = 200;
const SHOWN_JOBS = 10;

const total = (workers: WorkerStatus[], field: 'running' | 'concurrency') =>
  workers.reduce((sum, worker) => sum + worker[field], 0);

function WorkerRow({ worker }: { worker: WorkerStatus }) {
  const { client, mayDrain } = useSession();
  const ask = {
    title: 'Drain this worker?',
    text: `${worker.id} saves its work, hands its units back and exits. Nothing is charged to their jobs.`,
    confirm: 'Drain the worker',
    isDestructive: true,
  };
  return (
    <Table.Tr>
      <Table.Td w="26%" fw={550}>
        {worker.id}
        <Remark>
          {worker.host}, process {worker.pid}
        </Remark>
      </Table.Td>
      <Table.Td w={110}>
        <StateBadge state={worker.state} />
      </Table.Td>
      <Table.Td w="16%">
        <Remark>
          {count(worker.running)} / {count(worker.concurrency)}
        </Remark>
        <Progress
          value={(100 * worker.running) / worker.concurrency}
          color={colorOf('running')}
          size={6}
          mt={4}
          aria-label="Load"
        />
      </Table.Td>
      <Table.Td>
        <Group gap="xs" style={{ rowGap: 0 }} fz="xs">
          {worker.tasks.map((task) => (
            <To key={task} path={jobsPath({ task })}>
              {task}
            </To>
          ))}
        </Group>
      </Table.Td>
      <Table.Td w={130} c="dimmed">
        <When time={worker.startedAt} />
      </Table.Td>
      <Table.Td w={100} ta="right">
        {mayDrain && worker.state === 'working' && (
          <Action label="Drain" size="xs" ask={ask} run={() => client().drain(worker.id)} />
        )}
      </Table.Td>
    </Table.Tr>
  );
}

function Fleet({ workers, short }: { workers: WorkerStatus[]; short: JobStatus[] }) {
  const fleets = [...new Set(workers.map(({ fleet }) => fleet))].sort();
  const [running, capacity] = [total(workers, 'running'), total(workers, 'concurrency')];
  const oldest = short[0];
  return (
    <Stack>
      <Card>
        <SimpleGrid cols={{ base: 2, sm: 3 }}>
          <Figure label="Workers" value={count(workers.length)}>
            in {plural(fleets.length, 'fleet')}
          </Figure>
          <Figure label="Running attempts" value={count(running)}>
            {capacity > 0 && `${percentDone(running, capacity)} of a capacity of ${count(capacity)}`}
          </Figure>
          <Figure label="Jobs short of workers" value={count(short.length)}>
            {oldest && (
              <>
                the oldest came <When time={oldest.createdAt} />
              </>
            )}
          </Figure>
        </SimpleGrid>
      </Card>
      {workers.length === 0 && (
        <Card>
          <Empty title="No live workers">
            Start one with <Code>spotbatch worker tasks.ts</Code>, and it appears here.
          </Empty>
        </Card>
      )}
      {fleets.map((fleet) => {
        const members = workers.filter((worker) => worker.fleet === fleet);
        return (
          <Panel key={fleet} title={fleet} aside={<Remark>{plural(members.length, 'worker')}</Remark>} isTable>
            <Rows columns={['Worker', 'State', 'Load', 'Tasks', 'Started', '']} minWidth={860}>
              {members.map((worker) => (
                <WorkerRow key={worker.id} worker={worker} />
              ))}
            </Rows>
          </Panel>
        );
      })}
      {oldest && (
        <Panel title="Jobs short of workers" aside={<Remark>Oldest first</Remark>} isTable>
          <JobRows jobs={short.slice(0, SHOWN_JOBS)} />
        </Panel>
      )}
    </Stack>
  );
}

export function FleetPage() {
  const query = useLive(undefined, ['fleet'], async (client, options) => {
    const [workers, jobs] = await Promise.all([
      client.workers(options),
      client.list({ state: 'running', limit: MOST_JOBS }, options),
    ]);
    const short = jobs.items.filter(
      ({ waiting }) => waiting?.cause === 'no_worker' || waiting?.cause === 'no_capacity',
    );
    return { workers, short: short.reverse() };
  });
  return (
    <>
      <Heading title="Fleet" />
      <Loaded query={query}>{(found) => <Fleet {...found} />}</Loaded>
    </>
  );
}
