import { type NoticeSource, timeUntil } from './metadata.ts';

export const aws: NoticeSource = (ask) => {
  let token: string | undefined;

  async function look() {
    const lifetime = { 'x-aws-ec2-metadata-token-ttl-seconds': '21600' };
    token ??= (await ask('/latest/api/token', { method: 'PUT', headers: lifetime })).text;
    const answer = await ask('/latest/meta-data/spot/instance-action', {
      headers: { 'x-aws-ec2-metadata-token': token },
      also: [401, 404],
    });
    if (answer.status === 401) token = undefined;
    return answer;
  }

  return async () => {
    let answer = await look();
    if (answer.status === 401) answer = await look();
    if (answer.status === 401) throw new Error('the service refuses its own token');
    return answer.status === 404 ? undefined : { inMs: timeUntil(JSON.parse(answer.text).time, answer) };
  };
};
