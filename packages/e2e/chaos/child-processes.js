// A worker's child processes. They are only ever looked for among the descendants of a worker that this run started.
import { isRunning, treeOf, until } from '@spotbatch/testbed';

/** Far longer than the workers' drain timeout. */
const EXIT_TIMEOUT_MS = 20_000;

/** Returns false if the process has ended since it was found. */
export function signalProcess(pid, signal) {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** Ends a worker with `kill` or `stop`. Returns the processes of its tree that stayed, which it then kills. */
export async function endWorker(worker, how) {
  const seen = new Set(treeOf(worker.pid));
  // This resolves only when the runners have gone too, as they hold the worker's standard output.
  const closed = worker[how]();
  const haveAllEnded = () => {
    if (isRunning(worker.pid)) for (const pid of treeOf(worker.pid)) seen.add(pid);
    for (const pid of seen) if (!isRunning(pid)) seen.delete(pid);
    return seen.size === 0;
  };
  await until(haveAllEnded, { timeoutMs: EXIT_TIMEOUT_MS, intervalMs: 400 }).catch(() => {});
  for (const pid of seen) signalProcess(pid, 'SIGKILL');
  await closed;
  return [...seen];
}
