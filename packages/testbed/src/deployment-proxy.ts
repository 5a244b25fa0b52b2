import type { RedisDeployment } from './deployment.ts';
import { type FaultProxy, startProxy } from './proxy.ts';

/** A proxy in front of each server of a deployment, all steered as one. */
export async function proxyDeployment(deployment: RedisDeployment): Promise<Omit<FaultProxy, 'port'>> {
  const proxies = await Promise.all(deployment.servers.map(({ url }) => startProxy(url)));
  const sum = (field: 'connections' | 'dropped') => proxies.reduce((total, proxy) => total + proxy[field], 0);
  const each = (action: (proxy: FaultProxy) => void) => proxies.forEach(action);
  return {
    url: deployment.urlThrough(proxies.map(({ port }) => port)),
    get connections() {
      return sum('connections');
    },
    get dropped() {
      return sum('dropped');
    },
    cut: () => each((proxy) => proxy.cut()),
    blackHole: () => each((proxy) => proxy.blackHole()),
    addLatency: (ms) => each((proxy) => proxy.addLatency(ms)),
    dropReplies: () => each((proxy) => proxy.dropReplies()),
    stallAfter: (bytes, direction) => each((proxy) => proxy.stallAfter(bytes, direction)),
    restore: () => each((proxy) => proxy.restore()),
    retarget: (url) => each((proxy) => proxy.retarget(url)),
    stop: async () => void (await Promise.all(proxies.map((proxy) => proxy.stop()))),
  };
}
