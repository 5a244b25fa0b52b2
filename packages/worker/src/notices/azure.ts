import { type NoticeSource, timeUntil } from './metadata.ts';

interface ScheduledEvent {
  EventType: string;
  EventStatus: string;
  Resources: string[];
  NotBefore: string;
}

const headers = { metadata: 'true' };
/** The first call switches the service on for this machine, which can take two minutes. */
const FIRST_CALL_MS = 150_000;

export const azure: NoticeSource = (fetchMetadata) => {
  let machine: string | undefined;
  let isOn = false;

  return async () => {
    machine ??= (
      await fetchMetadata('/metadata/instance/compute/name?api-version=2021-02-01&format=text', { headers })
    ).text.trim();
    const timeoutMs = isOn ? 5000 : FIRST_CALL_MS;
    const answer = await fetchMetadata('/metadata/scheduledevents?api-version=2020-07-01', { headers, timeoutMs });
    isOn = true;
    // Every machine of a scale set is told of the others' events too.
    const event = (JSON.parse(answer.text).Events as ScheduledEvent[]).find(
      ({ EventType, Resources }) =>
        EventType === 'Preempt' && Resources.some((name) => name.toLowerCase() === machine?.toLowerCase()),
    );
    return event && { inMs: event.EventStatus === 'Started' ? 0 : timeUntil(event.NotBefore, answer) };
  };
};
