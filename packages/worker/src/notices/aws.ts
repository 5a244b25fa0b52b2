import { type NoticeSource, timeUntil } from './metadata.ts';

export const aws: NoticeSource = (fetchMetadata) => {
  let token: string | undefined;

  async function poll() {
    const lifetime = { 'x-aws-ec2-metadata-token-ttl-seconds': '21600' };
    token ??= (await fetchMetadata('/latest/api/token', { method: 'PUT', headers: lifetime })).text;
    const answer = await fetchMetadata('/latest/meta-data/spot/instance-action', {
      headers: { 'x-aws-ec2-metadata-token': token },
      otherStatuses: [401, 404],
    });
    if (answer.status === 401) token = undefined;
    return answer;
  }

  return async () => {
    let answer = await poll();
    if (answer.status === 401) answer = await poll();
    if (answer.status === 401) throw new Error('the service refuses its own token');
    return answer.status === 404 ? undefined : { inMs: timeUntil(JSON.parse(answer.text).time, answer) };
  };
};
