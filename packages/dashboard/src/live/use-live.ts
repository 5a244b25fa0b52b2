import { hasEnded, type JobStatus, type Spotbatch } from '@spotbatch/sdk';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useSession } from '../session/session.ts';

const EVERY_MS = 2000;
const LIVE_JOB_EVERY_MS = 1000;
const ENDED_JOB_EVERY_MS = 10_000;

type Read<Data> = (client: Spotbatch, options: { signal: AbortSignal }) => Promise<Data>;

/** Reads again and again while the tab is in sight. `key` must hold all that `read` depends on, but for the team. */
export function useLive<Data>(team: string | undefined, key: unknown[], read: Read<Data>, everyMs = EVERY_MS) {
  const { client } = useSession();
  return useQuery({
    queryKey: [team, ...key],
    queryFn: ({ signal }) => read(client(team), { signal }),
    refetchInterval: everyMs,
    placeholderData: keepPreviousData,
  });
}

export const useJob = (team: string, id: string) =>
  useLive(team, ['job', id], (client, options) => client.get(id, options), LIVE_JOB_EVERY_MS);

/** A part of a job, which is read at once when the job's state changes, and seldom after its end. */
export function useOfJob<Data>(job: JobStatus, key: unknown[], read: Read<Data>, everyMs = LIVE_JOB_EVERY_MS) {
  const whole = ['job', job.id, job.generation, job.state, ...key];
  return useLive(job.team, whole, read, hasEnded(job.state) ? ENDED_JOB_EVERY_MS : everyMs);
}
