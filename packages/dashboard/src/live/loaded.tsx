import { Alert, Skeleton } from '@mantine/core';
import { SpotbatchError } from '@spotbatch/sdk';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { clockTime } from '../display/wording.ts';

const TITLES: Partial<Record<SpotbatchError['code'], string>> = {
  not_found: 'Not found',
  forbidden: 'Not allowed',
  invalid_input: 'Not valid',
  unreachable: 'The coordinator does not answer',
  timeout: 'The coordinator does not answer',
  unavailable: 'Not available just now',
};

export function ErrorNotice({ error, note }: { error: Error; note?: string | undefined }) {
  const title = (error instanceof SpotbatchError && TITLES[error.code]) || 'That did not work';
  return (
    <Alert color="red" title={title} icon={<CircleAlert />} mb="md">
      {error.message} {note}
    </Alert>
  );
}

/**
 * A query's latest error, until a try succeeds. The query itself drops its error at each new try while it has no data.
 */
export function useLatestError({ error, errorUpdatedAt, dataUpdatedAt }: UseQueryResult): Error | null {
  const [last, setLast] = useState(error);
  if (error && error !== last) setLast(error);
  return error ?? (errorUpdatedAt > dataUpdatedAt ? last : null);
}

interface Props<Data> {
  query: UseQueryResult<Data>;
  /**
   * The height of the placeholder. Giving one marks this as a part of a page, which leaves the notice of stale data to
   * the page.
   */
  height?: number;
  children(data: Data): ReactNode;
}

/** Shows the data that a query has read. In an outage the data stays in sight, under a notice of its age. */
export function Loaded<Data>({ query, height, children }: Props<Data>) {
  const { data, dataUpdatedAt } = query;
  const error = useLatestError(query);
  if (error && (data === undefined || query.isPlaceholderData)) return <ErrorNotice error={error} />;
  if (data === undefined) return <Skeleton h={height ?? 240} aria-busy />;
  return (
    <>
      {error && !height && <ErrorNotice error={error} note={`This page is as of ${clockTime(dataUpdatedAt)}.`} />}
      {children(data)}
    </>
  );
}
