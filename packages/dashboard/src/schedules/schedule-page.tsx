import { Alert, Box, Card, SimpleGrid, Stack, Table } from '@mantine/core';
import { formatDuration } from '@spotbatch/protocol/duration';
import type { ScheduleStatus, TriggerRecord } from '@spotbatch/sdk';
import { Pause, Play, Zap } from 'lucide-react';
import { useState } from 'react';
import { useParams } from 'react-router';
import { Pager } from '../display/pager.tsx';
import { Empty, Figure, Heading, Pairs, Panel, Rows, To } from '../display/panel.tsx';
import { Legend, StateBadge } from '../display/states.tsx';
import { When } from '../display/when.tsx';
import { count, dayAndTime, plural, share } from '../display/wording.ts';
import { Action } from '../live/action.tsx';
import { Loaded } from '../live/loaded.tsx';
import { useLive } from '../live/use-live.ts';
import { useSession } from '../session/session.ts';
import { jobPath, jobsPath } from '../shell/paths.ts';
import { DurationChart } from './duration-chart.tsx';
import { Gaps } from './gaps.tsx';
import { describeTiming } from './timing.ts';
import { STRIP_KEYS, stateOf, TriggerStrip } from './trigger-strip.tsx';

const PLACES = 60;
const PAGE = 10;

function useTriggers({ team, name }: ScheduleStatus, limit: number, cursor: string | null = null) {
  return useLive(team, ['triggers', name, limit, cursor], (client, options) =>
    client.schedules.triggers(name, { limit, cursor, ...options }),
  );
}

const TriggerRow = ({ team, trigger }: { team: string; trigger: TriggerRecord }) => (
  <Table.Tr>
    <Table.Td w={190}>
      {dayAndTime(trigger.time)}
      {trigger.count > 1 && ` and ${count(trigger.count - 1)} more`}
    </Table.Td>
    <Table.Td w={120}>
      <StateBadge state={stateOf(trigger)} />
    </Table.Td>
    <Table.Td w={120}>{trigger.durationMs === null ? '–' : formatDuration(trigger.durationMs)}</Table.Td>
    <Table.Td c="dimmed">
      {trigger.jobId && <To path={jobPath({ team, id: trigger.jobId })}>{trigger.jobId}</To>} {trigger.message}
    </Table.Td>
  </Table.Tr>
);

function History({ schedule }: { schedule: ScheduleStatus }) {
  const [cursor, setCursor] = useState<string | null>(null);
  return (
    <Loaded query={useTriggers(schedule, PAGE, cursor)} height={200}>
      {({ items, next }) => (
        <div>
          <Panel title="Triggers" isTable>
            {items.length === 0 ? (
              <Empty title="No trigger has come yet" />
            ) : (
              <Rows columns={['Time', 'Outcome', 'Duration', 'Run']} minWidth={760}>
                {items.map((trigger) => (
                  <TriggerRow key={trigger.time} team={schedule.team} trigger={trigger} />
                ))}
              </Rows>
            )}
          </Panel>
          <Pager cursor={cursor} next={next} go={setCursor} />
        </div>
      )}
    </Loaded>
  );
}

function ScheduleActions({ schedule: { team, name, state } }: { schedule: ScheduleStatus }) {
  const { schedules } = useSession().client(team);
  return (
    <>
      <Action
        label="Run now"
        icon={Zap}
        ask={{ title: 'Run it now?', text: 'The run is given the latest complete period.', confirm: 'Start the run' }}
        run={() => schedules.run(name)}
      />
      {state === 'paused' && <Action label="Resume" icon={Play} variant="filled" run={() => schedules.resume(name)} />}
      {state === 'active' && (
        <Action
          label="Pause"
          icon={Pause}
          ask={{
            title: 'Pause this schedule?',
            text: 'Live runs go on. The periods that pass meanwhile become gaps.',
            confirm: 'Pause the schedule',
          }}
          run={() => schedules.pause(name)}
        />
      )}
    </>
  );
}

function Schedule({ schedule }: { schedule: ScheduleStatus }) {
  const { team, name, state, nextAt, duration, triggers } = schedule;
  const latest = useTriggers(schedule, PLACES);
  const about = (
    <span>
      <To path={jobsPath({ task: schedule.task })}>{schedule.task}</To> · {describeTiming(schedule)} · on overlap:{' '}
      {schedule.overlap}
      {schedule.reason && ` (${schedule.reason})`}
    </span>
  );
  const next = state === 'active' && nextAt;
  return (
    <>
      <Heading
        title={name}
        trail={[['Schedules', '/schedules']]}
        badge={<StateBadge state={state} size="lg" />}
        about={about}
      >
        <ScheduleActions schedule={schedule} />
      </Heading>
      <Stack>
        {[...new Set([schedule.message, ...schedule.warnings])].map(
          (warning) =>
            warning && (
              <Alert key={warning} color="yellow">
                {warning}
              </Alert>
            ),
        )}
        <Card component="section" aria-label="Latest triggers">
          <SimpleGrid cols={{ base: 2, md: 4 }} mb="md">
            <Figure label="Next trigger" value={next ? <When time={next} past="due" /> : '–'}>
              {next && dayAndTime(next)}
            </Figure>
            <Figure label="Latest duration" value={duration.lastMs === null ? '–' : formatDuration(duration.lastMs)}>
              {duration.lastMs !== null && `${share(duration.lastMs / duration.intervalMs)} of the interval`}
            </Figure>
            <Figure label="Live runs" value={count(schedule.live.length)}>
              {count(schedule.queued)} queued · <To path={jobsPath({ team, schedule: name })}>all runs</To>
            </Figure>
            <Figure label="Triggers started" value={count(triggers.started)}>
              {count(triggers.skipped)} skipped, {count(triggers.missed)} missed,{' '}
              {plural(schedule.openGaps, 'open gap')}
            </Figure>
          </SimpleGrid>
          <TriggerStrip team={team} triggers={latest.data?.items ?? []} places={PLACES} height={36} />
          <Box mt="sm">
            <Legend keys={STRIP_KEYS} />
          </Box>
        </Card>
        <Pairs>
          <Panel title="Duration against interval">
            <DurationChart duration={duration} />
          </Panel>
          <Gaps schedule={schedule} />
        </Pairs>
        <History schedule={schedule} />
      </Stack>
    </>
  );
}

export function SchedulePage() {
  const { team = '', name = '' } = useParams();
  const query = useLive(team, ['schedule', name], (client, options) => client.schedules.get(name, options));
  return <Loaded query={query}>{(schedule) => <Schedule schedule={schedule} />}</Loaded>;
}
