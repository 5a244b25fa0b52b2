import { SpotbatchError } from '@spotbatch/protocol/errors';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Logger } from '@spotbatch/runtime';
import type { TaskSource } from '@spotbatch/worker';
import { type Command, InvalidArgumentError } from 'commander';
import {
  checkpointsFlag,
  concurrencyFlag,
  dirFlag,
  drainTimeoutFlag,
  examples,
  milliseconds,
  portFlag,
  setting,
  wholeNumber,
} from '../flags.ts';
import { findServices } from '../local/folder.ts';
import { addProgramFlags, type ProgramFlags, readOperands, wrongCall } from '../program-flags.ts';
import { listenForStop } from '../stop-request.ts';

interface ServiceFlags {
  redisUrl?: string;
  checkpoints?: string;
  host?: string;
  port?: number;
  metricsToken?: string;
}

interface CoordinatorFlags extends ServiceFlags {
  token?: string;
  adminToken?: string;
  tlsCert?: string;
  tlsKey?: string;
  rateLimit?: number;
  requestTimeout?: number;
  alertAfter?: number;
}

interface WorkerFlags extends ServiceFlags, ProgramFlags {
  concurrency?: number;
  fleet?: string;
  drainTimeout?: number;
  notices?: string;
  noticeUrl?: string;
  dir: string;
}

interface Service {
  stop(): Promise<unknown>;
  /** For a service that can end by itself. */
  stopped?: Promise<unknown>;
}

/** Runs a service until a signal, or its own end. */
export async function serve(name: string, start: (log: Logger) => Promise<Service>): Promise<void> {
  const log = (await import('@spotbatch/runtime')).createLogger(name);
  const stop = listenForStop((message) => log.warn(message));
  const service = await stop.unlessStuck(start(log));
  await Promise.race([stop.requested, service?.stopped ?? stop.requested]);
  await service?.stop();
}

export function serviceCommand(parent: Command, nameAndArguments: string): Command {
  return parent
    .command(nameAndArguments)
    .addOption(setting('--redis-url <url>', 'redis:// or rediss://; prefer the variable if it holds a password'))
    .addOption(setting('--host <address>', 'the address to listen on (default: 127.0.0.1)'))
    .addOption(setting('--metrics-token <token>', 'what Prometheus must present; needed beyond loopback'));
}

export function requireRedis(redisUrl: string | undefined): string {
  if (redisUrl) return redisUrl;
  const remedy =
    'Set SPOTBATCH_REDIS_URL, as in redis://127.0.0.1:6379, or try everything at once with `spotbatch dev`.';
  throw new SpotbatchError('bad_setting', `No Redis is named. ${remedy}`);
}

function secondToDay(text: string): number {
  const ms = milliseconds(text);
  if (ms >= 1000 && ms <= 86_400_000) return Math.round(ms);
  throw new InvalidArgumentError('It must be from 1s to 1d.');
}

async function runCoordinator({ requestTimeout, alertAfter, ...flags }: CoordinatorFlags): Promise<void> {
  const redisUrl = requireRedis(flags.redisUrl);
  await serve('coordinator', async (log) => {
    const { startCoordinator } = await import('@spotbatch/coordinator');
    return startCoordinator({ ...flags, redisUrl, requestTimeoutMs: requestTimeout, alertAfterMs: alertAfter, log });
  });
}

function tasksOf(operands: string[], flags: ProgramFlags): TaskSource {
  const { file, program } = readOperands(operands, flags);
  if (file !== undefined && !program) return { file };
  if (file === undefined && program && flags.task !== undefined) return { name: flags.task, program };
  throw wrongCall('Give either a task file, or --task NAME -- PROGRAM ARGS.');
}

async function runWorker(operands: string[], { dir, drainTimeout, ...flags }: WorkerFlags): Promise<void> {
  const tasks = tasksOf(operands, flags);
  const local = flags.redisUrl ? undefined : findServices(dir);
  const redisUrl = requireRedis(flags.redisUrl ?? local?.redisUrl);
  const checkpoints = flags.checkpoints ?? local?.checkpoints;
  if ('file' in tasks) (await import('@spotbatch/worker/early')).spawnRunnerEarly(false);
  await serve('worker', async (log) => {
    const { startWorker } = await import('@spotbatch/worker');
    return startWorker({ ...flags, redisUrl, checkpoints, tasks, drainTimeoutMs: drainTimeout, log });
  });
}

export function addServiceCommands(program: Command): void {
  serviceCommand(program, 'coordinator')
    .description('serve the HTTP API, and keep jobs at their width')
    .addOption(portFlag('the port of the API; 0 takes a free one (default: 7420)'))
    .addOption(setting('--token <token>', 'the token of the team "default"'))
    .addOption(setting('--admin-token <token>', 'the token of the administrator, who makes teams and webhooks'))
    .addOption(setting('--tls-cert <file>', 'serve HTTPS with this PEM certificate chain; a renewal is taken up'))
    .addOption(setting('--tls-key <file>', 'its private key'))
    .addOption(
      setting(
        '--rate-limit <number>',
        `requests a second for each token (default: ${LIMITS.requestsPerSecond})`,
      ).argParser(wholeNumber(1)),
    )
    .addOption(
      setting('--request-timeout <duration>', 'how long a slow client gets (default: 60s)').argParser(secondToDay),
    )
    .addOption(
      setting(
        '--alert-after <duration>',
        "how long a job's trouble lasts before webhooks hear (default: 5m)",
      ).argParser(secondToDay),
    )
    .addOption(checkpointsFlag())
    .addHelpText('after', examples('SPOTBATCH_TOKEN=... spotbatch coordinator --redis-url redis://127.0.0.1:6379'))
    .action(runCoordinator);

  addProgramFlags(serviceCommand(program, 'worker'))
    .description('run the units of the tasks in a file, or of one program; SIGTERM drains it')
    .usage('[options] TASKS\n       spotbatch worker [options] --task NAME -- PROGRAM [ARGS...]')
    .argument('[tasks...]', 'a .ts, .js or .mjs file whose default export maps names to tasks')
    .addOption(
      // Its own variable, so that a worker does not take the port meant for a coordinator with the same settings.
      portFlag('a port for health checks and metrics').env('SPOTBATCH_WORKER_PORT'),
    )
    .addOption(concurrencyFlag())
    .addOption(setting('--fleet <name>', 'a label for workers that are reclaimed at the same rate'))
    .addOption(drainTimeoutFlag())
    .addOption(setting('--notices <cloud>', 'watch for reclaim notices from aws, gcp or azure'))
    .addOption(setting('--notice-url <url>', "another address for that cloud's metadata service"))
    .addOption(checkpointsFlag())
    .addOption(dirFlag())
    .addHelpText(
      'after',
      examples(
        'worker tasks.ts --concurrency 8 --fleet c7g-eu-west-1a',
        'worker --task train --resumable -- python3 train.py',
      ),
    )
    .action(runWorker);
}
