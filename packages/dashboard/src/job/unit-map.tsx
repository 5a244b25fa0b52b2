import { Box, Button, Group, TextInput } from '@mantine/core';
import type { JobStatus, UnitMap } from '@spotbatch/sdk';
import { ZoomOut } from 'lucide-react';
import { useState } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { Panel, Remark } from '../display/panel.tsx';
import { colorOf, Legend } from '../display/states.tsx';
import { count } from '../display/wording.ts';
import { Loaded } from '../live/loaded.tsx';
import { useOfJob } from '../live/use-live.ts';
import { jobPath, unitPath } from '../shell/paths.ts';
import { cellsOf, STATE_ORDER } from './unit-map-cells.ts';

/** The square pixels that the cells aim to fill between them. */
const AREA = 84_000;

function Cells({ job, map }: { job: JobStatus; map: UnitMap }) {
  const [pointed, setPointed] = useState<number>();
  const cells = cellsOf(job, map);
  const side = Math.min(36, Math.floor(Math.sqrt(AREA / cells.length)));
  const hint =
    map.cellSize === 1
      ? 'Each square is a unit. Click one for its attempts.'
      : `Each square is ${count(map.cellSize)} units. Click one to look closer.`;
  return (
    <>
      <Box className="cells" __vars={{ '--cell': `${side}px` }} mb="sm" onMouseLeave={() => setPointed(undefined)}>
        {cells.map(({ first, path, text, background }, at) => (
          // A thousand tab stops would trap the keyboard, which has the box above instead.
          // biome-ignore lint/a11y/useAnchorContent: its label is its content
          <a
            key={first}
            href={`#${path}`}
            aria-label={text}
            tabIndex={-1}
            style={{ background }}
            onMouseEnter={() => setPointed(at)}
          />
        ))}
      </Box>
      <Box mt="auto">
        <Legend keys={STATE_ORDER.map((state) => ({ label: state, color: colorOf(state) }))} />
      </Box>
      <Box mt={6}>
        <Remark>
          {cells[pointed ?? -1]?.text ?? hint}
          {!map.exact && ' Running, waiting and failed are estimated at this scale.'}
        </Remark>
      </Box>
    </>
  );
}

export function UnitMapPanel({ job }: { job: JobStatus }) {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const [from, to] = ['from', 'to'].map((name) => (params.has(name) ? Number(params.get(name)) : undefined));
  const query = useOfJob(job, ['map', from, to], (client, options) => client.views.map(job, { from, to, ...options }));
  const isZoomed = from !== undefined || to !== undefined;
  const aside = (
    <Group gap="xs">
      {isZoomed && (
        <Button component={Link} to={jobPath(job)} variant="default" size="xs" leftSection={<ZoomOut size={14} />}>
          All units
        </Button>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void navigate(unitPath(job, Number(new FormData(event.currentTarget).get('index'))));
        }}
      >
        <TextInput
          name="index"
          type="number"
          aria-label="Go to unit"
          placeholder="Go to unit"
          size="xs"
          w={110}
          min={0}
          max={job.completions - 1}
          required
        />
      </form>
    </Group>
  );
  return (
    <Panel
      title={isZoomed && query.data ? `Units ${count(query.data.from)} to ${count(query.data.to - 1)}` : 'Units'}
      aside={aside}
    >
      <Loaded query={query} height={200}>
        {(map) => <Cells job={job} map={map} />}
      </Loaded>
    </Panel>
  );
}
