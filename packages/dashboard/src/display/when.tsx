import { useInterval } from '@mantine/hooks';
import { useState } from 'react';
import { dayAndTime, fromNow, timeBetween } from './wording.ts';

/** An answer that has not changed draws nothing anew, so what depends on the time needs a tick of its own. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 1000, { autoInvoke: true });
  return now;
}

export function When({ time }: { time: string }) {
  useNow();
  return (
    <time dateTime={time} title={`${dayAndTime(time)} (${time})`} style={{ whiteSpace: 'nowrap' }}>
      {fromNow(time)}
    </time>
  );
}

export function Elapsed({ start, end }: { start: string | null; end: string | null }) {
  useNow();
  return <span style={{ whiteSpace: 'nowrap' }}>{start ? timeBetween(start, end) : '–'}</span>;
}
