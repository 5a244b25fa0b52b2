import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, SpotbatchError } from '@spotbatch/protocol/errors';
import { Cluster, type RedisOptions } from 'ioredis';
import { type Address, type Client, parseAddress } from './address.ts';
import { Replicas } from './replicas.ts';
import { checkRequirements } from './requirements.ts';
import { SCRIPTS } from './scripts.generated.ts';

export type ScriptName = keyof typeof SCRIPTS;
export type Argument = string | number | Buffer;

export interface Log {
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
}

export interface ConnectionOptions {
  /** Leaves state of an older format as it is, for a caller that only looks at Redis. */
  keepsFormat?: boolean;
  url: string;
  log: Log;
  /** While Redis is away a patient connection holds its calls, as a worker wants; any other fails them at once. */
  patient?: boolean;
}

const RETRY_MS = 250;
const SILENCE_MS = 5000;
/** Replies that say "not now", where any other error from Redis means that the call itself is wrong. */
const PASSING = /\b(READONLY|OOM|LOADING|BUSY|MASTERDOWN|CLUSTERDOWN|TRYAGAIN|NOREPLICAS|MISCONF|UNBLOCKED|MOVED)\b/;

/** Whether Redis itself refused a call, for a reason that waiting does not cure. */
export const isLastingError = (error: unknown): error is Error =>
  error instanceof Error && error.name === 'ReplyError' && !PASSING.test(error.message);

/** A seed for a script's random choices. */
export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 31);

export class Connection {
  readonly client: Client;
  readonly log: Log;
  readonly #address: Address;
  readonly #options: RedisOptions;
  readonly #replicas: Replicas;
  readonly #listeners: Client[] = [];
  #fault: Error | undefined;
  #closed = false;
  readonly #isPatient: boolean;
  readonly #keepsFormat: boolean;

  /** Starts connecting. Calls may be made at once. */
  constructor({ url, log, patient, keepsFormat }: ConnectionOptions) {
    this.log = log;
    this.#isPatient = patient ?? false;
    this.#keepsFormat = keepsFormat ?? false;
    this.#address = parseAddress(url, (times) => Math.min(times * 50, 2 * RETRY_MS));
    this.#options = {
      connectTimeout: 3000,
      socketTimeout: SILENCE_MS,
      // A failover can leave us on the old master, now a replica; a new connection finds the new one.
      reconnectOnError: (error) => error.message.includes('READONLY'),
      ...(patient ? { maxRetriesPerRequest: null } : { maxRetriesPerRequest: 0, commandTimeout: 2 * SILENCE_MS }),
    };
    this.client = this.#address.open(this.#options);
    // Not 0, which also means no limit: BullMQ adds to whatever it finds.
    this.client.setMaxListeners(Number.POSITIVE_INFINITY);
    this.#replicas = new Replicas(this.client);
    const numberOfKeys = this.client instanceof Cluster ? 2 : 1;
    for (const [name, lua] of Object.entries(SCRIPTS)) this.client.defineCommand(`sb:${name}`, { lua, numberOfKeys });
    const redis = this.#address.shown;
    this.client.on('error', (error: Error) => {
      // Only the message: the error of a refused login carries the password.
      if (!this.#fault && !this.#closed) log.warn({ redis, reason: error.message }, 'cannot reach Redis');
      this.#fault = error;
    });
    this.client.on('ready', () => {
      if (this.#fault) log.info({ redis }, 'Redis is back');
      this.#fault = undefined;
    });
  }

  /** Connects, or throws why this Redis cannot be used. A Redis that is starting up gets a moment. */
  static async open(options: ConnectionOptions): Promise<Connection> {
    const connection = new Connection(options);
    try {
      const deadline = performance.now() + 3000;
      // 'connect' is the state in which Redis answers but is still loading its data, which can take long.
      while (performance.now() < deadline || (connection.client.status === 'connect' && !connection.#fault)) {
        if (connection.client.status === 'ready') break;
        await sleep(5);
      }
      await connection.check();
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  async check(): Promise<void> {
    try {
      if (this.client.status !== 'ready') throw new Error('not connected');
      await checkRequirements(this.client, this.#address.shown, this.#keepsFormat);
    } catch (error) {
      throw this.explain(error);
    }
  }

  /**
   * Runs a script. All that it touches has the hash tag of `key`. While a cluster moves a slot, a script would fail
   * halfway, at the first key that has left. Naming a key that never exists makes the cluster put the whole call off.
   */
  run<Reply>(script: ScriptName, key: string, args: Argument[] = []): Promise<Reply> {
    type Scripted = Record<string, (keys: string[], args: Argument[]) => Promise<Reply>>;
    const keys = this.client instanceof Cluster ? [key, `${key}:absent`] : [key];
    if (!this.#isPatient) this.#gatherWrites();
    return (this.client as unknown as Scripted)[`sb:${script}`]?.(keys, args) as Promise<Reply>;
  }

  durably<T>(key: string, step: () => Promise<T>): Promise<T> {
    return this.#replicas.durably(key, step);
  }

  /** Repeats a step that is safe to replay until it goes through, or the connection is closed. */
  async persist<T>(step: () => Promise<T>, onError?: (error: unknown) => unknown): Promise<T> {
    for (let tries = 0; ; tries++) {
      try {
        return await step();
      } catch (error) {
        if (this.#closed) throw error;
        if (tries % 40 === 0)
          this.log.warn({ reason: messageOf(error) }, 'a call to Redis failed, and is being retried');
        await Promise.all([sleep(RETRY_MS), onError?.(error)]);
      }
    }
  }

  /** A further client, which may hear nothing for long and outlasts any outage. It is closed with this connection. */
  openListener(): Client {
    const listener = this.#address.open({ connectTimeout: 3000, maxRetriesPerRequest: null, keepAlive: 10_000 });
    this.#listeners.push(listener);
    return listener.on('error', () => {});
  }

  /** Messages are hints: those sent while the subscription is down are lost. */
  subscribe(channel: string, listener: (message: string) => void): void {
    const subscriber = this.openListener();
    subscriber.on('message', (_: string, message: string) => listener(message));
    subscriber.subscribe(channel).catch((error) => {
      if (!this.#closed) this.log.warn({ channel, reason: messageOf(error) }, 'cannot subscribe, so events come late');
    });
  }

  /** The error to show for a failed call. It has no `cause`, as Redis's errors carry the arguments of the call. */
  explain(error: unknown): SpotbatchError {
    if (error instanceof SpotbatchError) return error;
    const message = messageOf(error);
    const { shown } = this.#address;
    if (this.client.status !== 'ready' || /timed out|max retries|Connection is closed|redirections/.test(message)) {
      return new SpotbatchError(
        'unavailable',
        `Cannot reach Redis at ${shown} (${this.#fault?.message ?? message}). ` +
          'Check that it is running, and that SPOTBATCH_REDIS_URL is right.',
      );
    }
    return PASSING.test(message)
      ? new SpotbatchError('unavailable', `Redis at ${shown} takes no writes now: ${message}`)
      : new SpotbatchError('internal', message);
  }

  /** A sweep makes many small calls at once. Sending them in one write spares both sides most of their system calls. */
  #gatherWrites(): void {
    const stream = this.client instanceof Cluster ? undefined : this.client.stream;
    if (!stream || stream.writableCorked) return;
    stream.cork();
    process.nextTick(() => stream.uncork());
  }

  /** Disconnects without QUIT, which would hang while Redis is away. */
  close(): void {
    this.#closed = true;
    this.#replicas.close();
    for (const client of [this.client, ...this.#listeners]) client.disconnect();
  }
}
