// Stands in for a deployment: `spotbatch dev` is a private Redis and a coordinator, and each worker is a process.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';

const SPOTBATCH = join(import.meta.dirname, '../node_modules/spotbatch/bin/spotbatch.js');

export class Fleet {
  token = randomUUID();
  #dir;
  #running = [];

  constructor(dir) {
    this.#dir = dir;
  }

  /** Resolves with the address of the API. */
  async startCoordinator() {
    const { match } = await this.#start(['dev', '--port', '0'], /is ready at (\S+)\n/);
    return match[1];
  }

  async startWorker(tasks, concurrency) {
    // Ctrl-C stops Redis as well, and a worker would wait for it until the end of its drain.
    const args = ['worker', tasks, '--concurrency', concurrency, '--drain-timeout', '1s'];
    const { child } = await this.#start(args, /"msg":"ready"/);
    return child;
  }

  /** Workers first, as they need Redis to hand their units back. */
  async stop() {
    for (const { child, closed } of this.#running.splice(0).reverse()) {
      child.kill('SIGTERM');
      await closed;
    }
  }

  #start(args, ready) {
    // Settings meant for a real deployment must not draw these workers to it.
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('SPOTBATCH_'));
    const own = { SPOTBATCH_DIR: this.#dir, SPOTBATCH_TOKEN: this.token, TMPDIR: this.#dir };
    const env = { ...Object.fromEntries(inherited), ...own };
    const child = spawn(process.execPath, [SPOTBATCH, ...args], { env });
    const closed = once(child, 'close');
    this.#running.push({ child, closed });
    return new Promise((resolve, reject) => {
      let output = '';
      const read = (chunk) => {
        output += chunk;
        const match = ready.exec(output);
        if (match) resolve({ child, match });
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      closed.then(() => reject(new Error(`spotbatch ${args[0]} did not start:\n${output}`)), reject);
    });
  }
}
