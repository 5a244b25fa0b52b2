import { formatDuration } from '@spotbatch/protocol/duration';
import type { ScheduleStatus } from '@spotbatch/sdk';

export const describeTiming = ({ cron, everyMs, timezone }: ScheduleStatus): string =>
  cron ? `${cron} (${timezone})` : `every ${formatDuration(everyMs ?? 0)}`;
