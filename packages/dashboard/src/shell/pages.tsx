import { Component, type ReactNode, useEffect } from 'react';
import { HashRouter, Navigate, Route, Routes, useLocation } from 'react-router';
import { Empty } from '../display/panel.tsx';
import { FleetPage } from '../fleet/fleet-page.tsx';
import { JobPage } from '../job/job-page.tsx';
import { JobsPage } from '../jobs/jobs-page.tsx';
import { ErrorNotice } from '../live/loaded.tsx';
import { SchedulePage } from '../schedules/schedule-page.tsx';
import { SchedulesPage } from '../schedules/schedules-page.tsx';
import { UnitPage } from '../unit/unit-page.tsx';
import { Shell } from './shell.tsx';

/** A page that cannot be drawn says so, and leaves the navigation working. */
class PageErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};
  static getDerivedStateFromError = (error: Error) => ({ error });
  override render() {
    return this.state.error ? <ErrorNotice error={this.state.error} /> : this.props.children;
  }
}

function Page() {
  useEffect(() => void scrollTo(0, 0), []);
  return (
    <Routes>
      <Route index element={<Navigate to="/jobs" replace />} />
      <Route path="jobs" element={<JobsPage />} />
      <Route path="jobs/:team/:id" element={<JobPage />} />
      <Route path="jobs/:team/:id/units/:index" element={<UnitPage />} />
      <Route path="schedules" element={<SchedulesPage />} />
      <Route path="schedules/:team/:name" element={<SchedulePage />} />
      <Route path="fleet" element={<FleetPage />} />
      <Route path="*" element={<Empty title="There is no such page">Check the address.</Empty>} />
    </Routes>
  );
}

/** The key gives each path a fresh page, with none of the state of the one before. */
const FreshPage = () => (
  <PageErrorBoundary key={useLocation().pathname}>
    <Page />
  </PageErrorBoundary>
);

/** Paths are in the fragment, so that the coordinator and any proxy before it have only one page to serve. */
export const Pages = () => (
  <HashRouter>
    <Shell>
      <FreshPage />
    </Shell>
  </HashRouter>
);
