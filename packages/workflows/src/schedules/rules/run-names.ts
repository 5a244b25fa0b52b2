/** No submitted job can have an `@` in its id, so a run's id collides with no such job's. A triggered run has no suffix. */
export const runId = (name: string, periodEnd: number, suffix = ''): string =>
  `${name}@${new Date(periodEnd).toISOString().replace(/[-:]|\.\d+/g, '')}${suffix}`;

/** The exclusive name that a schedule's runs share. No spec can ask for it. */
export const sharedName = (name: string): string => `schedule@${name}`;
