import { ActionIcon, Card, Progress, Stack, Table, Text } from '@mantine/core';
import { formatBytes } from '@spotbatch/protocol/limits';
import type { Checkpoint, JobStatus, UnitDetail } from '@spotbatch/sdk';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Link, useParams } from 'react-router';
import { Empty, Facts, Heading, Pairs, Panel, Remark, Rows, Verbatim } from '../display/panel.tsx';
import { StateBadge } from '../display/states.tsx';
import { Elapsed, When } from '../display/when.tsx';
import { count, dayAndTime, percentDone } from '../display/wording.ts';
import { Loaded } from '../live/loaded.tsx';
import { useLive } from '../live/use-live.ts';
import { jobPath, unitPath } from '../shell/paths.ts';
import { type Attempt, Timeline, unsavedSince } from './timeline.tsx';

interface UnitData {
  job: JobStatus;
  unit: UnitDetail;
  attempts: Attempt[];
  kept: Checkpoint[];
}

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));

const AttemptRows = ({ attempts }: { attempts: Attempt[] }) => (
  <Rows
    columns={['Attempt', 'Outcome', 'Worker', 'Started', 'Duration', 'Checkpoints', 'Unsaved', 'Why it ended']}
    minWidth={1150}
  >
    {attempts.map((attempt) => (
      <Table.Tr key={attempt.attempt}>
        <Table.Td>{attempt.attempt}</Table.Td>
        <Table.Td>
          <StateBadge state={attempt.outcome ?? 'running'} />
        </Table.Td>
        <Table.Td>{attempt.worker}</Table.Td>
        <Table.Td>{dayAndTime(attempt.startedAt)}</Table.Td>
        <Table.Td>
          <Elapsed start={attempt.startedAt} end={attempt.endedAt} />
        </Table.Td>
        <Table.Td>{attempt.saves ? count(attempt.saves.count) : '–'}</Table.Td>
        <Table.Td>
          {attempt.outcome === 'lost' && 'up to '}
          <Elapsed start={unsavedSince(attempt) ?? null} end={attempt.endedAt} />
        </Table.Td>
        <Table.Td maw={380}>
          <Text size="sm" c="dimmed" lineClamp={2} title={attempt.error?.message}>
            {attempt.error?.message}
          </Text>
        </Table.Td>
      </Table.Tr>
    ))}
  </Rows>
);

function AdjacentUnitLink({
  job,
  index,
  label,
  Icon,
}: {
  job: JobStatus;
  index: number;
  label: string;
  Icon: typeof ChevronLeft;
}) {
  if (index < 0 || index >= job.completions) return null;
  return (
    <ActionIcon component={Link} to={unitPath(job, index)} variant="default" size="lg" aria-label={label}>
      <Icon size={17} />
    </ActionIcon>
  );
}

function Unit({ job, unit, attempts, kept }: UnitData) {
  const { index, error, progress, retryAt } = unit;
  const trail: [string, string][] = [
    ['Jobs', '/jobs'],
    [job.id, jobPath(job)],
  ];
  const about = retryAt && job.state === 'running' && (
    <span>
      May run again <When time={retryAt} />
    </span>
  );
  const texts = {
    Input: unit.item === null ? `None but its index, ${index}.` : asText(unit.item),
    Error: error && (error.stack ?? `${error.name}: ${error.message}`),
    Result: unit.result !== null && asText(unit.result),
    Output: unit.output,
  };
  const checkpoints = kept.map((one) => [
    `Number ${one.sequence}`,
    `${formatBytes(one.bytes)}, saved ${dayAndTime(one.savedAt)}${one.final ? ', as the final state' : ''}`,
  ]);
  const isCut = (attempts[0]?.attempt ?? 1) > 1;
  return (
    <>
      <Heading title={`Unit ${index}`} trail={trail} badge={<StateBadge state={unit.state} size="lg" />} about={about}>
        <AdjacentUnitLink job={job} index={index - 1} label="Previous unit" Icon={ChevronLeft} />
        <AdjacentUnitLink job={job} index={index + 1} label="Next unit" Icon={ChevronRight} />
      </Heading>
      <Stack>
        {progress && (
          <Panel
            title="Progress"
            aside={<Remark>{[progress.message, percentDone(progress.fraction, 1)].filter(Boolean).join(' · ')}</Remark>}
          >
            <Progress value={100 * progress.fraction} aria-label="Progress of the unit" />
          </Panel>
        )}
        <Panel title="Attempts" aside={isCut && <Remark>Only the latest are kept</Remark>}>
          {attempts.length > 0 ? (
            <>
              <Timeline attempts={attempts} />
              <Card.Section mt="md" mb="-lg" withBorder style={{ borderBottom: 0 }}>
                <AttemptRows attempts={attempts} />
              </Card.Section>
            </>
          ) : unit.state === 'succeeded' ? (
            <Empty title="It succeeded">
              A unit keeps no record of its attempts unless it has saved a checkpoint or run more than once.
            </Empty>
          ) : (
            <Empty title="It has not been tried yet" />
          )}
        </Panel>
        <Pairs>
          {Object.entries(texts).map(
            ([title, text]) =>
              text && (
                <Panel key={title} title={title}>
                  <Verbatim>{text}</Verbatim>
                </Panel>
              ),
          )}
          {kept.length > 0 && (
            <Panel title="Kept checkpoints">
              <Facts facts={Object.fromEntries(checkpoints)} />
              {kept.some(({ beforeEnd }) => beforeEnd) && (
                <Text size="sm" mt="sm">
                  This checkpoint is from before the unit's end, and may lack the last of its work: the unit succeeded
                  without saving a final state.
                </Text>
              )}
            </Panel>
          )}
        </Pairs>
      </Stack>
    </>
  );
}

export function UnitPage() {
  const { team = '', id = '', index: text } = useParams();
  const index = Number(text);
  const query = useLive(team, ['unit', id, index], async (client, options): Promise<UnitData> => {
    const [job, unit, saves, kept] = await Promise.all([
      client.get(id, options),
      client.unit(id, index, options),
      client.views.saves(id, index, options),
      client.checkpoints.ofUnit(id, index, options),
    ]);
    const attempts = unit.attempts.map((one) => ({
      ...one,
      saves: saves.find(({ attempt }) => attempt === one.attempt),
    }));
    return { job, unit, attempts, kept };
  });
  return <Loaded query={query}>{(found) => <Unit {...found} />}</Loaded>;
}
