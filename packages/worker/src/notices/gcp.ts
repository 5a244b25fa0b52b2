import type { NoticeSource } from './metadata.ts';

const PATH = '/computeMetadata/v1/instance/preempted';
const WAIT_SECONDS = 60;
const headers = { 'metadata-flavor': 'Google' };

export const gcp: NoticeSource = (fetchMetadata) => async () => {
  // A waiting request reports only a change of the flag, so the flag is read first. Its ETag covers a change between
  // the two requests.
  let answer = await fetchMetadata(PATH, { headers });
  if (answer.text.trim() !== 'TRUE') {
    const etag = answer.headers.get('etag');
    const query = new URLSearchParams({
      wait_for_change: 'true',
      timeout_sec: `${WAIT_SECONDS}`,
      ...(etag && { last_etag: etag }),
    });
    answer = await fetchMetadata(`${PATH}?${query}`, { headers, timeoutMs: (WAIT_SECONDS + 5) * 1000 });
  }
  return answer.text.trim() === 'TRUE' ? { inMs: undefined } : undefined;
};
