import { Badge, Card, Code, Group, Progress, Table } from '@mantine/core';
import { formatDuration } from '@spotbatch/protocol/duration';
import type { ScheduleStatus } from '@spotbatch/sdk';
import { useSearchParams } from 'react-router';
import { Pager } from '../display/pager.tsx';
import { Empty, Heading, Remark, Rows, To } from '../display/panel.tsx';
import { Legend, StateBadge } from '../display/states.tsx';
import { When } from '../display/when.tsx';
import { plural } from '../display/wording.ts';
import { Loaded } from '../live/loaded.tsx';
import { useLive } from '../live/use-live.ts';
import { useSession } from '../session/session.ts';
import { schedulePath } from '../shell/paths.ts';
import { describeTiming } from './timing.ts';
import { STRIP_KEYS, TriggerStrip } from './trigger-strip.tsx';

const PAGE = 20;
const PLACES = 24;
const STRIP_EVERY_MS = 30_000;

function ScheduleRow({ schedule, showsTeam }: { schedule: ScheduleStatus; showsTeam: boolean }) {
  const { team, name, duration, nextAt } = schedule;
  // A schedule's strip of triggers changes with these fields, so the strip need not be fetched as often as the list.
  const key = ['strip', name, schedule.triggers, schedule.live.length, schedule.queued];
  const triggers = useLive(
    team,
    key,
    (client, options) => client.schedules.triggers(name, { limit: PLACES, ...options }),
    STRIP_EVERY_MS,
  );
  return (
    <Table.Tr>
      <Table.Td fw={550}>
        <To path={schedulePath(team, name)}>{name}</To>
        <Remark>
          {schedule.task} · {describeTiming(schedule)}
        </Remark>
      </Table.Td>
      {showsTeam && <Table.Td c="dimmed">{team}</Table.Td>}
      <Table.Td>
        <StateBadge state={schedule.state} />
      </Table.Td>
      <Table.Td w={270}>
        <TriggerStrip team={team} triggers={triggers.data?.items ?? []} places={PLACES} height={24} />
      </Table.Td>
      <Table.Td>
        {schedule.openGaps > 0 ? (
          <Badge color="red" miw="max-content">
            {plural(schedule.openGaps, 'gap')}
          </Badge>
        ) : (
          '–'
        )}
      </Table.Td>
      <Table.Td w={200}>
        {duration.ratio === null ? (
          '–'
        ) : (
          <>
            <Remark>
              {formatDuration(duration.ratio * duration.intervalMs)} of {formatDuration(duration.intervalMs)}
            </Remark>
            <Progress
              value={Math.min(100, 100 * duration.ratio)}
              color={duration.ratio >= 0.8 ? 'red' : 'teal'}
              size={6}
              mt={4}
              aria-label="Duration against interval"
            />
          </>
        )}
      </Table.Td>
      <Table.Td c={schedule.overdueMs > 10_000 ? 'red' : 'dimmed'}>
        {nextAt && schedule.state === 'active' ? <When time={nextAt} past="due" /> : '–'}
      </Table.Td>
    </Table.Tr>
  );
}

export function SchedulesPage() {
  const [params, setParams] = useSearchParams();
  const cursor = params.get('cursor');
  const showsTeam = useSession().team === null;
  const query = useLive(undefined, ['schedules', cursor], (client, options) =>
    client.schedules.list({ limit: PAGE, cursor, ...options }),
  );
  const columns = [
    'Schedule',
    showsTeam && 'Team',
    'State',
    'Latest triggers',
    'Open gaps',
    'Duration against interval',
    'Next trigger',
  ];
  return (
    <>
      <Heading title="Schedules" />
      <Loaded query={query}>
        {({ items, next }) => (
          <>
            <Card p={0}>
              {items.length === 0 ? (
                <Empty title="No schedules yet">
                  Create one with <Code>spotbatch schedule apply schedule.yaml</Code>, and it appears here.
                </Empty>
              ) : (
                <Rows columns={columns} minWidth={1000}>
                  {items.map((schedule) => (
                    <ScheduleRow
                      key={schedulePath(schedule.team, schedule.name)}
                      schedule={schedule}
                      showsTeam={showsTeam}
                    />
                  ))}
                </Rows>
              )}
            </Card>
            {items.length > 0 && (
              <Group mt="sm">
                <Legend keys={STRIP_KEYS} />
              </Group>
            )}
            <Pager
              cursor={cursor}
              next={next}
              labels={['First', 'Next']}
              go={(to) => setParams(to ? { cursor: to } : {})}
            />
          </>
        )}
      </Loaded>
    </>
  );
}
