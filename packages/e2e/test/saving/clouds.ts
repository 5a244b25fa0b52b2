import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/**
 * The metadata service's clock is this far from the worker's clock, so that a deadline comes out right only if it is
 * read by the service's own.
 */
const SKEW_MS = 3_600_000;
const serviceTime = (inMs = 0) => new Date(Date.now() + SKEW_MS + inMs);

/** Each answers as that cloud's metadata service is documented to, with `[status, body]`. */
const SERVICES = {
  aws(cloud) {
    let token = 0;
    return ({ method, headers }, url) => {
      if (url.pathname === '/latest/api/token') {
        return method === 'PUT' && headers['x-aws-ec2-metadata-token-ttl-seconds'] ? [200, `token-${++token}`] : [400];
      }
      // The first token has expired by the time that it is used.
      if (token < 2 || headers['x-aws-ec2-metadata-token'] !== `token-${token}`) return [401];
      if (url.pathname !== '/latest/meta-data/spot/instance-action') return [400];
      cloud.looks++;
      return cloud.dueAt ? [200, JSON.stringify({ action: 'terminate', time: cloud.dueAt })] : [404];
    };
  },

  gcp:
    (cloud) =>
    async ({ headers }, url) => {
      if (headers['metadata-flavor'] !== 'Google') return [403];
      if (url.pathname !== '/computeMetadata/v1/instance/preempted') return [404];
      cloud.looks++;
      // A wait that begins after the change sees none.
      if (url.searchParams.get('wait_for_change') === 'true')
        await (cloud.dueAt ? new Promise(() => {}) : cloud.noticed);
      return [200, cloud.dueAt ? 'TRUE' : 'FALSE'];
    },

  azure:
    (cloud) =>
    ({ headers }, url) => {
      if (headers.metadata !== 'true' || !url.searchParams.has('api-version')) return [400];
      if (url.pathname === '/metadata/instance/compute/name') return [200, 'pool_3'];
      if (url.pathname !== '/metadata/scheduledevents') return [404];
      cloud.looks++;
      const event = (EventType, name, at) => ({
        EventType,
        EventStatus: 'Scheduled',
        Resources: [name],
        NotBefore: at.toUTCString(),
      });
      const Events = [event('Preempt', 'pool_30', serviceTime()), event('Freeze', 'pool_3', serviceTime())];
      if (cloud.dueAt) Events.push(event('Preempt', 'pool_3', cloud.dueAt));
      return [200, JSON.stringify({ DocumentIncarnation: Events.length, Events })];
    },
};

/** A cloud's metadata service on loopback. It fails its first request. `args` point a worker at it. */
export async function startCloud(name: keyof typeof SERVICES) {
  let announce: (value?) => void;
  const cloud = {
    url: '',
    args: [] as string[],
    /** Well-formed requests for a notice. */
    looks: 0,
    dueAt: undefined as Date | undefined,
    noticed: new Promise((resolve) => {
      announce = resolve;
    }),
    reclaimIn(ms: number) {
      cloud.dueAt = serviceTime(ms);
      announce();
    },
  };
  const answer = SERVICES[name](cloud);
  let requests = 0;
  const server = createServer(async (request, response) => {
    const [status, body] = requests++ === 0 ? [500] : await answer(request, new URL(request.url, 'http://127.0.0.1'));
    response.writeHead(status, { date: serviceTime().toUTCString() }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  cloud.url = `http://127.0.0.1:${server.address().port}`;
  cloud.args = ['--notices', name, '--notice-url', cloud.url];
  return cloud;
}
