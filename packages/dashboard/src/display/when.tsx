import { useInterval } from '@mantine/hooks';
import { useState } from 'react';
import { dayAndTime, fromNow, timeBetween } from './wording.ts';

/**
 * The current time, as state that ticks. A page is redrawn only when an answer changes, so what depends on the time
 * needs a tick of its own.
 */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 1000, { autoInvoke: true });
  return now;
}

/** `past` is said in place of how long ago it was. */
export function When({ time, past }: { time: string; past?: string }) {
  const now = useNow();
  return (
    <time dateTime={time} title={`${dayAndTime(time)} (${time})`} style={{ whiteSpace: 'nowrap' }}>
      {past && Date.parse(time) <= now ? past : fromNow(time)}
    </time>
  );
}

export function Elapsed({ start, end }: { start: string | null; end: string | null }) {
  useNow();
  return <span style={{ whiteSpace: 'nowrap' }}>{start ? timeBetween(start, end) : '–'}</span>;
}
