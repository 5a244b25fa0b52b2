import { SpotbatchError } from '@spotbatch/protocol/errors';

export const DEFAULT_URL = 'http://127.0.0.1:7420';

export interface ClientOptions {
  /** The coordinator's address. Default: `SPOTBATCH_URL`, or else `http://127.0.0.1:7420`. */
  url?: string | undefined;
  /** Default: `SPOTBATCH_TOKEN`. */
  token?: string | undefined;
  /** For the admin token: the team to act in. Default: `default`, and every team in lists. */
  team?: string | undefined;
  /** How long the coordinator may stay silent before a request counts as failed. Default 15 s. */
  requestTimeoutMs?: number | undefined;
  /**
   * How long a call is retried after its first transient failure; 0 turns that off. Default 30 s, but 2 s until this
   * client's first success, so that a wrong address shows quickly.
   */
  retryForMs?: number | undefined;
  /** Sends numbers above 2^53 that have many digits. By default they are refused, as ids that have been rounded. */
  allowLargeNumbers?: boolean | undefined;
  /** Called before each retry, with the failure. */
  onRetry?: ((error: SpotbatchError) => void) | undefined;
  /** Sends requests with this function, for a proxy or for tracing. */
  fetch?: typeof fetch | undefined;
}

export interface CallOptions {
  /** Ends the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** A limit on the whole call, retries included. Past it the call rejects with the code `timeout`. */
  timeoutMs?: number | undefined;
}

/** Timers fire at once when given more than this. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function checkMilliseconds(name: string, value: number | undefined): void {
  if (value === undefined || (typeof value === 'number' && value >= 0)) return;
  throw new SpotbatchError('bad_setting', `${name} is ${String(value)}, but must be a number of milliseconds from 0.`);
}

/** The address with no trailing slash. A path is kept, for a coordinator behind a proxy. */
export function baseUrlOf(options: ClientOptions): string {
  const given = options.url ?? (globalThis.process?.env?.SPOTBATCH_URL || DEFAULT_URL);
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) {
    return url.href.replace(/\/+$/, '');
  }
  // A Redis URL given by mistake holds a password, and a sign-in link holds a token.
  const shown = JSON.stringify(
    String(given)
      .replace(/^(\w+:\/\/)?.*@/s, '$1…@')
      .replace(/([?#]).*/s, '$1…'),
  );
  throw new SpotbatchError(
    'bad_setting',
    `The coordinator's URL is ${shown}, but must look like ${DEFAULT_URL}, with no user, password or query.`,
  );
}

export function tokenOf(options: ClientOptions): string {
  const token = (options.token ?? globalThis.process?.env?.SPOTBATCH_TOKEN ?? '').trim();
  if (/^[ -~]*$/.test(token)) return token;
  throw new SpotbatchError('bad_setting', 'The token holds a character that is not printable ASCII. Copy it again.');
}
