import { Alert, Box, Group, Stack } from '@mantine/core';
import type { Gap, ScheduleStatus } from '@spotbatch/sdk';
import { Empty, Panel, Remark, To } from '../display/panel.tsx';
import { count, describePeriod, plural } from '../display/wording.ts';
import { Action } from '../live/action.tsx';
import { Loaded } from '../live/loaded.tsx';
import { useLive } from '../live/use-live.ts';
import { useSession } from '../session/session.ts';
import { jobPath } from '../shell/paths.ts';

const CAUSES: Record<Gap['cause'], string> = {
  overlap: 'skipped, as a run was still live',
  queue_full: 'skipped, as the queue was full',
  replaced: 'replaced by the next run',
  paused: 'the schedule was paused',
  refused: 'its run was refused',
  missed: 'missed',
  failed: 'its run failed',
  cancelled: 'its run was cancelled',
};
const ORDER = 'They run oldest first, and give way to triggers.';

function GapRow({ schedule: { team, name, backfill }, gap }: { schedule: ScheduleStatus; gap: Gap }) {
  const { schedules } = useSession().client(team);
  const range = { from: gap.start, to: gap.end };
  const periods = plural(gap.periods, 'period');
  return (
    <Group justify="space-between" gap="xs" role="listitem">
      <div>
        {describePeriod(gap)}
        <Remark>
          {periods}:{' '}
          {gap.jobId ? <To path={jobPath({ team, id: gap.jobId })}>{CAUSES[gap.cause]}</To> : CAUSES[gap.cause]}
          {gap.coveredBy && (
            <>
              . <To path={jobPath({ team, id: gap.coveredBy })}>A run is covering it</To>
            </>
          )}
        </Remark>
      </div>
      <Group gap={6}>
        {backfill?.state !== 'running' && !gap.coveredBy && (
          <Action
            label="Backfill"
            size="xs"
            ask={{
              title: 'Backfill this gap?',
              text: `Each period of ${describePeriod(gap)} gets a run. ${ORDER}`,
              confirm: `Run ${periods}`,
            }}
            run={() => schedules.backfill(name, { ...range, gaps: true })}
          />
        )}
        <Action
          label="Dismiss"
          size="xs"
          ask={{
            title: 'Dismiss this gap?',
            text: 'It leaves the list, and its work stays undone.',
            confirm: 'Dismiss the gap',
            isDestructive: true,
          }}
          run={() => schedules.dismiss(name, range)}
        />
      </Group>
    </Group>
  );
}

export function Gaps({ schedule }: { schedule: ScheduleStatus }) {
  const { team, name, backfill, openGaps } = schedule;
  const { schedules } = useSession().client(team);
  const query = useLive(team, ['gaps', name], (client, options) => client.schedules.gaps(name, options));
  const isBackfilling = backfill?.state === 'running';
  const aside = isBackfilling ? (
    <Action label="Stop the backfill" size="xs" run={() => schedules.cancelBackfill(name)} />
  ) : (
    openGaps > 1 && (
      <Action
        label="Backfill all"
        size="xs"
        variant="filled"
        ask={{
          title: `Backfill ${plural(openGaps, 'gap')}?`,
          text: `Each of their periods gets a run. ${ORDER}`,
          confirm: 'Run them all',
        }}
        run={() => schedules.backfill(name, { gaps: true })}
      />
    )
  );
  return (
    <Panel title="Open gaps" aside={aside}>
      {isBackfilling && (
        <Alert mb="sm">
          Backfilling {plural(backfill.total, 'period')}: {count(backfill.finished)} finished, {count(backfill.failed)}{' '}
          failed. {backfill.waiting}
        </Alert>
      )}
      <Loaded query={query} height={200}>
        {({ items, next }) =>
          items.length === 0 ? (
            <Empty title="No open gaps">A period that no run has covered stays here until one does.</Empty>
          ) : (
            <Box mah={320} style={{ overflowY: 'auto' }}>
              <Stack gap="sm" role="list">
                {items.map((gap) => (
                  <GapRow key={gap.start} schedule={schedule} gap={gap} />
                ))}
                {next && (
                  <Remark>
                    These are the oldest {items.length} of {count(openGaps)}.
                  </Remark>
                )}
              </Stack>
            </Box>
          )
        }
      </Loaded>
    </Panel>
  );
}
