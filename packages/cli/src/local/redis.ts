import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import which from 'which';
import { note } from '../terminal/output.ts';

const CHECKOUT = fileURLToPath(new URL('../../../..', import.meta.url));
const KEPT_OUTPUT = 1500;

/**
 * A shell script that replaces itself with Redis, and leaves a subshell that sends Redis SIGTERM when standard input
 * closes. Closing that input is how Redis is stopped, so Redis also stops when this process is killed outright.
 * Descriptor 3 is the folder's lock. Redis holds it too, so the next Redis cannot open the same files before this one
 * has gone.
 */
const STOP_WITH_PARENT = 'exec 4<&0; (read -r _ <&4; kill $$) >/dev/null 2>&1 3>&- & exec "$@" </dev/null 4<&-';

export interface LocalRedis {
  /** Resolves when Redis has ended. The error is the one to report if nobody asked Redis to stop. */
  ended: Promise<SpotbatchError>;
  stop(): Promise<unknown>;
}

/** The path of the Redis server. In a checkout `.tools` is searched too, as the set-up script installs there. */
export function findRedis(): string {
  const isCheckout = existsSync(join(CHECKOUT, 'scripts/programs.js'));
  const path = [process.env.PATH, isCheckout && join(CHECKOUT, '.tools/bin')].filter(Boolean).join(delimiter);
  for (const name of ['redis-server', 'valkey-server']) {
    const found = which.sync(name, { path, nothrow: true });
    if (found) return found;
  }
  const ways = [
    isCheckout && `node ${relative('.', join(CHECKOUT, 'scripts/main.js'))} provide redis-server`,
    'sudo apt-get install redis-server',
    'brew install redis',
    'conda install -c conda-forge redis-server',
  ].filter(Boolean);
  const message = `Neither redis-server nor valkey-server is on PATH. Install one, version 7 or later, with any of:`;
  throw new SpotbatchError('bad_setting', [message, ...ways].join('\n  '));
}

/** Redis refuses writes while its disk does, and every service waits for that to pass. Its log says when and why. */
function reportDiskTrouble(log: NodeJS.ReadableStream, dir: string): void {
  let isStuck = false;
  createInterface({ input: log }).on('line', (line) => {
    const [failure, cause = 'No space left on device'] =
      /Short write while writing to the AOF|Error writing to the AOF file: (.*)/.exec(line) ?? [];
    if (failure && !isStuck) {
      isStuck = true;
      note(`Redis cannot write to ${dir} (${cause}), so all work waits. Free some space there, and it goes on.`);
    } else if (isStuck && line.includes('AOF write error looks solved')) {
      isStuck = false;
      note('Redis can write again.');
    }
  });
}

/** Starts a Redis on loopback that keeps its data in `dir` and cannot outlive this process. */
export async function startRedis(options: {
  program: string;
  dir: string;
  port: number;
  password: string;
  lock: number;
}): Promise<LocalRedis> {
  const { program, dir, port, password, lock } = options;
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  // The settings go in a file because they hold the password, and other users can read a command line.
  const settings = [
    'bind 127.0.0.1',
    `port ${Number(port)}`,
    `requirepass ${JSON.stringify(password)}`,
    'appendonly yes',
    'save ""',
    'maxmemory-policy noeviction',
  ];
  writeFileSync(join(dir, 'redis.conf'), `${settings.join('\n')}\n`, { mode: 0o600 });
  const child = spawn('/bin/sh', ['-c', STOP_WITH_PARENT, 'sh', program, './redis.conf'], {
    cwd: dir,
    // Redis runs outside the terminal's process group: after Ctrl-C, attempts still need Redis to hand their units
    // back.
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', lock],
    // Redis refuses to start under a locale that is not installed.
    env: { ...process.env, LC_ALL: 'C' },
  });

  if (child.stdout) reportDiskTrouble(child.stdout, dir);
  let output = '';
  const ready = new Promise<undefined>((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => {
        output += text;
        if (/ready to accept connections/i.test(output)) resolve(undefined);
        output = output.slice(-KEPT_OUTPUT);
      });
    }
  });
  const ended = new Promise<SpotbatchError>((resolve) => {
    const end = (how: unknown) => {
      const lastLines = output.trim().split('\n').slice(-4).join('\n  ');
      resolve(
        new SpotbatchError('unavailable', `The Redis in ${dir} has ended (${how}). It last said:\n  ${lastLines}`),
      );
    };
    child.on('error', end).on('close', (code, signal) => end(signal ?? `exit code ${code}`));
  });
  const failure = await Promise.race([ready, ended]);
  if (failure) throw failure;
  return {
    ended,
    stop() {
      child.stdin?.destroy();
      return ended;
    },
  };
}
