import { join } from 'node:path';
import { createLogger } from '@spotbatch/runtime';
import { listenForStop } from '../stop-request.ts';
import { note } from '../terminal/output.ts';
import type { DevFlags } from './flags.ts';
import { readSecrets } from './folder.ts';
import { withStack } from './stack.ts';

/**
 * The dashboard's sign-in link. A token that the user gave may protect more than this folder, so the link holds it only
 * on a terminal, never in a log.
 */
function dashboardLink(url: string, { dir, token }: DevFlags): string {
  const shown = token ? process.stderr.isTTY && token : readSecrets(dir)?.token;
  return shown ? `${url}/#token=${encodeURIComponent(shown)}` : `${url}/ (sign in with your token)`;
}

export async function dev(file: string | undefined, flags: DevFlags): Promise<void> {
  const stop = listenForStop(note);
  const { dir, port, token, checkpoints } = flags;
  const options = { dir, port, token, checkpoints, hasTaskFile: file !== undefined, signal: stop.signal };
  await withStack({ ...options, owner: 'dev', openLog: () => createLogger }, async (stack) => {
    const settings = { concurrency: flags.concurrency, drainTimeoutMs: flags.drainTimeout, reload: true };
    const worker =
      file === undefined ? undefined : await stop.unlessStuck(stack.startWorker({ tasks: { file }, ...settings }));
    if (stop.signal.aborted) return worker?.stop();
    note(
      [
        `spotbatch is ready at ${stack.client.url}`,
        `  Dashboard: ${dashboardLink(stack.client.url, flags)}`,
        worker ? `  Tasks: ${worker.tasks.join(', ')}` : '  No worker yet. Start one here: spotbatch worker TASKS',
        '  Commands in this folder need no settings: spotbatch submit JOB --wait',
        ...(token ? [] : [`  Other clients need the token in ${join(dir, 'secrets.json')}`]),
        '  Ctrl-C stops it. Jobs are kept.',
      ].join('\n'),
    );
    // If the worker is drained from outside, the other services stay up. If the worker fails, all of them stop.
    await Promise.race([stop.requested, worker?.stopped.then(() => stop.requested) ?? stop.requested]);
    await worker?.stop();
  });
}
