import { join } from 'node:path';
import { createLogger } from '@spotbatch/runtime';
import type { DevFlags } from '../commands/dev.ts';
import { listenForStop } from '../stop-request.ts';
import { note } from '../terminal/output.ts';
import { readSecrets } from './folder.ts';
import { withStack } from './stack.ts';

/** A token that was given may guard more than this folder, so it is shown only on a terminal, never in a log. */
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
    // A worker that was drained from outside leaves the rest up; one that cannot go on ends it all.
    await Promise.race([stop.requested, worker?.stopped.then(() => stop.requested) ?? stop.requested]);
    await worker?.stop();
  });
}
