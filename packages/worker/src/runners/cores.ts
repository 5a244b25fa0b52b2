import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';

function read(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim();
  } catch {
    return '';
  }
}

/** The cores that one cgroup allows. Version 2 writes "max" for no limit, and version 1 writes -1. */
function quotaOf(folder: string): number {
  const both = read(join(folder, 'cpu.max'));
  const [quota, period] = both
    ? both.split(' ')
    : ['quota', 'period'].map((name) => read(join(folder, `cpu.cfs_${name}_us`)));
  const cores = Number(quota) / Number(period);
  return cores > 0 ? cores : Number.POSITIVE_INFINITY;
}

/** The cores that this process may keep busy. Node 20 counts the machine's, whatever a container's CPU limit is. */
export function usableCores(root = '/', machineCores = availableParallelism()): number {
  let cores = machineCores;
  for (const line of read(join(root, 'proc/self/cgroup')).split('\n')) {
    const [, controllers, path] = /^\d+:([^:]*):(\/.*)$/.exec(line) ?? [];
    if (!path || (controllers && !controllers.split(',').includes('cpu'))) continue;
    // A limit can be set on any ancestor, and a container sees its own cgroup at the top.
    for (let group = path, isTop = false; !isTop; group = dirname(group)) {
      cores = Math.min(cores, quotaOf(join(root, 'sys/fs/cgroup', controllers ? 'cpu' : '', group)));
      isTop = group === '/';
    }
  }
  return Math.ceil(cores);
}
