import { freePort } from './ports.ts';
import { startProcess } from './process.ts';
import { findProgram } from './programs.ts';
import { tempDir } from './temp-dir.ts';

export interface RedisOptions {
  /** Write every change to disk before answering, so that the data survives `kill()` and `restart()`. */
  appendOnly?: boolean;
  /** Required of clients, and offered to the master by a replica. It is part of `url`. */
  password?: string;
  replicaOf?: { port: number };
  /** Makes the server a Sentinel, which keeps what it knows in this file. */
  sentinelFile?: string;
  /** More arguments, such as `['--maxmemory', '10mb']`. */
  args?: string[];
}

export interface RedisServer {
  url: string;
  port: number;
  readonly pid: number;
  /** A clean shutdown. */
  stop(): Promise<void>;
  /** A crash. */
  kill(): Promise<void>;
  /** Kills the server if it still runs, and starts it again with the same port and folder. */
  restart(): Promise<void>;
}

/** A private Redis on loopback. SPOTBATCH_TEST_REDIS_SERVER names another binary to try, such as Valkey's. */
export async function startRedis(options: RedisOptions = {}): Promise<RedisServer> {
  const program = process.env.SPOTBATCH_TEST_REDIS_SERVER || findProgram('redis-server', 'valkey-server');
  if (!program) throw new Error('Found neither redis-server nor valkey-server. `npm test` installs one.');
  const { appendOnly, password, replicaOf, sentinelFile } = options;
  const port = await freePort();
  const args = [
    ...(sentinelFile ? [sentinelFile, '--sentinel'] : []),
    ...['--bind', '127.0.0.1', '--port', String(port), '--dir', tempDir('redis'), '--save', ''],
    // By default a master waits 5 s for more replicas before it feeds the first, and 10 s for them when it shuts down.
    ...['--repl-diskless-sync-delay', '0', '--shutdown-timeout', '0'],
    ...(appendOnly ? ['--appendonly', 'yes', '--appendfsync', 'always'] : []),
    ...(password ? ['--requirepass', password, '--masterauth', password] : []),
    ...(replicaOf ? ['--replicaof', '127.0.0.1', String(replicaOf.port)] : []),
    ...(options.args ?? []),
  ];
  const launch = async () => {
    const started = startProcess(program, args);
    await started.printed(/Ready to accept connections|Sentinel ID is/);
    return started;
  };

  let server = await launch();
  return {
    url: `redis://${password ? `:${encodeURIComponent(password)}@` : ''}127.0.0.1:${port}`,
    port,
    get pid() {
      return server.pid;
    },
    async stop() {
      // A test may have frozen the server.
      server.signal('SIGCONT');
      await server.stop();
    },
    async kill() {
      await server.kill();
    },
    async restart() {
      await server.kill();
      server = await launch();
    },
  };
}
