const KIB = 1024;
const MIB = 1024 * KIB;

/** What spotbatch accepts. Sizes are bytes of JSON text. */
export const LIMITS = {
  units: 1_000_000_000,
  width: 100_000,
  itemBytes: 256 * KIB,
  paramsBytes: 256 * KIB,
  resultBytes: 64 * KIB,
  /** Levels of lists and objects in an item, params or a result. */
  nesting: 64,
  labels: 32,
  after: 100,
  /** Jobs in one request. */
  batchJobs: 100,
  requestBytes: 16 * MIB,
  /** JSON values in one request, or lines in one chunk of an upload. */
  requestValues: 2_000_000,
  /** The memory for the bodies that one coordinator works on at a time. */
  bodiesBytes: 64 * MIB,
  /** Requests of one token to one coordinator, unless the coordinator is given another limit. */
  requestsPerSecond: 5000,
  connections: 10_000,
  pageSize: 500,
  /** A schedule's live runs, and its queued triggers. */
  scheduleRuns: 1000,
  scheduleItemsBytes: MIB,
  teams: 1000,
  /** Tokens of one team. */
  tokens: 200,
  auditEntries: 20_000,
  webhooks: 200,
  /** Events that wait for one webhook. */
  pendingEvents: 10_000,
  searchLength: 200,
} as const;

export function formatBytes(bytes: number): string {
  const units = ['bytes', 'KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / KIB ** power).toFixed(1))} ${units[power]}`;
}
