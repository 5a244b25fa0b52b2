import { Alert, Skeleton } from '@mantine/core';
import { SpotbatchError } from '@spotbatch/sdk';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { clockTime } from '../display/wording.ts';

const TITLES: Partial<Record<SpotbatchError['code'], string>> = {
  not_found: 'Not found',
  forbidden: 'Not allowed',
  invalid_input: 'Not valid',
  unreachable: 'The coordinator does not answer',
  timeout: 'The coordinator does not answer',
  unavailable: 'Not available just now',
};

export function Trouble({ error, note }: { error: Error; note?: string | undefined }) {
  const title = (error instanceof SpotbatchError && TITLES[error.code]) || 'That did not work';
  return (
    <Alert color="red" title={title} icon={<CircleAlert />} mb="md">
      {error.message} {note}
    </Alert>
  );
}

interface Props<Data> {
  query: UseQueryResult<Data>;
  /** Of the placeholder. With one, this is a part of a page, and leaves it to the page to say that it is out of date. */
  height?: number;
  children(data: Data): ReactNode;
}

/** What a query has read. In an outage that stays in sight, under a notice of its age. */
export function Loaded<Data>({ query: { data, error, dataUpdatedAt }, height, children }: Props<Data>) {
  if (data === undefined) return error ? <Trouble error={error} /> : <Skeleton h={height ?? 240} aria-busy />;
  return (
    <>
      {error && !height && <Trouble error={error} note={`This page is as of ${clockTime(dataUpdatedAt)}.`} />}
      {children(data)}
    </>
  );
}
