import { Badge, Box, Group, Stack, Text } from '@mantine/core';
import type { FailureGroup, JobStatus, Spotbatch, UnitResult } from '@spotbatch/sdk';
import { Empty, Panel, Remark, To, Verbatim } from '../display/panel.tsx';
import { When } from '../display/when.tsx';
import { count } from '../display/wording.ts';
import { Loaded } from '../live/loaded.tsx';
import { useOfJob } from '../live/use-live.ts';
import { unitPath } from '../shell/paths.ts';

const SHOWN_UNITS = 10;
const UNITS_EVERY_MS = 5000;

function Cause({ job, group: { cause, count: times, example } }: { job: JobStatus; group: FailureGroup }) {
  return (
    <Group wrap="nowrap" align="start" gap="sm">
      <Badge color={example.outcome === 'lost' ? 'grape' : 'red'} miw={46} flex="none">
        {count(times)}×
      </Badge>
      <Box miw={0} flex={1}>
        <Text size="sm" fw={550} lineClamp={2}>
          {cause}
        </Text>
        <Remark>
          First in <To path={unitPath(job, example.index)}>unit {example.index}</To>,{' '}
          <When time={example.endedAt ?? example.startedAt} />
        </Remark>
        <Box component="details" fz="xs" c="dimmed">
          <summary style={{ cursor: 'pointer' }}>{example.error?.message.slice(0, 160) || 'Details'}</summary>
          <Verbatim>{example.error?.stack ?? example.error?.message ?? ''}</Verbatim>
        </Box>
      </Box>
    </Group>
  );
}

export function Failures({ job }: { job: JobStatus }) {
  const query = useOfJob(job, ['failures'], (client, options) => client.failures(job, options));
  return (
    <Panel title="Failures by cause">
      <Loaded query={query} height={120}>
        {(groups) =>
          groups.length === 0 ? (
            <Empty title="No attempt has failed" />
          ) : (
            <Stack gap="sm" mah={420} style={{ overflowY: 'auto' }}>
              {groups.map((group) => (
                <Cause key={group.cause} job={job} group={group} />
              ))}
            </Stack>
          )
        }
      </Loaded>
    </Panel>
  );
}

async function firstFailed(client: Spotbatch, job: JobStatus, signal: AbortSignal): Promise<UnitResult[]> {
  const units: UnitResult[] = [];
  for await (const unit of client.results(job, { state: 'failed', signal })) {
    if (units.push(unit) >= Math.min(SHOWN_UNITS, job.failedUnits)) break;
  }
  return units;
}

export function FailedUnits({ job }: { job: JobStatus }) {
  const query = useOfJob(job, ['failed'], (client, { signal }) => firstFailed(client, job, signal), UNITS_EVERY_MS);
  const aside = job.failedUnits > SHOWN_UNITS && (
    <Remark>
      The first {SHOWN_UNITS} of {count(job.failedUnits)}
    </Remark>
  );
  return (
    <Panel title="Units that failed for good" aside={aside}>
      <Loaded query={query} height={120}>
        {(units) => (
          <Stack gap="xs">
            {units.map(({ index, item, error }) => (
              <div key={index}>
                <Text size="sm" truncate>
                  <To path={unitPath(job, index)}>Unit {index}</To>{' '}
                  {item !== null && JSON.stringify(item).slice(0, 200)}
                </Text>
                <Text size="xs" c="dimmed" truncate>
                  {error?.message}
                </Text>
              </div>
            ))}
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}
