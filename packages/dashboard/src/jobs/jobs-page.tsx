import { Card, Code } from '@mantine/core';
import type { JobStatus, Page } from '@spotbatch/sdk';
import { Pager } from '../display/pager.tsx';
import { Empty, Heading, To } from '../display/panel.tsx';
import { Loaded } from '../live/loaded.tsx';
import { useLive } from '../live/use-live.ts';
import { useSession } from '../session/session.ts';
import { BulkActions } from './bulk.tsx';
import { type Filtering, useJobFilter } from './filter.ts';
import { FilterBar } from './filter-bar.tsx';
import { JobRows } from './job-rows.tsx';

function NoJobs({ page, filtering }: { page: Page<JobStatus>; filtering: Filtering }) {
  if (page.next) return <Empty title="No match yet">Older jobs have not been searched. Go on with Older.</Empty>;
  if (filtering.isFiltered || filtering.cursor) {
    return (
      <Empty title="No job matches">
        A search matches from the start of a word. <To path="/jobs">Show all jobs</To>
      </Empty>
    );
  }
  return (
    <Empty title="No jobs yet">
      Submit one with <Code>spotbatch submit job.yaml</Code>, and it appears here.
    </Empty>
  );
}

export function JobsPage() {
  const filtering = useJobFilter();
  const { filter, team, cursor, set } = filtering;
  const { mayChange } = useSession();
  const query = useLive(team, ['jobs', filter, cursor], (client, options) =>
    client.list({ ...filter, cursor }, options),
  );
  return (
    <>
      <Heading title="Jobs">{mayChange && filtering.isFiltered && <BulkActions filtering={filtering} />}</Heading>
      <FilterBar filtering={filtering} />
      <Loaded query={query}>
        {(page) => (
          <>
            <Card p={0}>
              {page.items.length > 0 ? <JobRows jobs={page.items} /> : <NoJobs page={page} filtering={filtering} />}
            </Card>
            <Pager cursor={cursor} next={page.next} go={(to) => set('cursor', [to ?? ''])} />
          </>
        )}
      </Loaded>
    </>
  );
}
