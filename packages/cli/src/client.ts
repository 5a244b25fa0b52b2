import { type ClientOptions, DEFAULT_URL, Spotbatch, SpotbatchError } from '@spotbatch/sdk';
import type { Command, CommandOptions } from 'commander';
import { dirFlag, jsonFlag, setting } from './flags.ts';
import { findServices, hasState } from './local/folder.ts';
import { note } from './terminal/output.ts';

const QUIET_RETRIES = 8;
const NEW_OUTAGE_MS = 20_000;

export interface ClientFlags {
  url?: string;
  token?: string;
  team?: string;
  dir: string;
  json?: boolean;
}

/** A command that talks to a coordinator. */
export function clientCommand(parent: Command, nameAndArguments: string, options?: CommandOptions): Command {
  const where = 'Coordinator:';
  return parent
    .command(nameAndArguments, options)
    .addOption(jsonFlag())
    .addOption(setting('--url <url>', `its address (default: this folder's dev, or ${DEFAULT_URL})`).helpGroup(where))
    .addOption(setting('--token <token>', 'prefer the variable: other users can see flags').helpGroup(where))
    .addOption(setting('--team <name>', 'with the admin token: the team to act in').helpGroup(where))
    .addOption(dirFlag().helpGroup(where));
}

/** Prints one notice in each lasting outage, so that the retries do not look like a hang. */
function outageNotice(): ClientOptions['onRetry'] {
  let retries = 0;
  let latestMs = 0;
  return (error) => {
    retries = performance.now() - latestMs > NEW_OUTAGE_MS ? 1 : retries + 1;
    latestMs = performance.now();
    if (retries === QUIET_RETRIES) note(`${error.message} Still trying.`);
  };
}

/**
 * The coordinator's URL and the token for it. The token of this folder's `dev` goes to that coordinator alone, never to
 * another address.
 */
function addressOf({ url, token, dir }: ClientFlags): { url: string; token: string | undefined } {
  const local = findServices(dir);
  if (local && (url === undefined || url.replace(/\/$/, '') === local.url)) {
    return { url: local.url, token: token ?? local.token };
  }
  return { url: url ?? DEFAULT_URL, token };
}

/** For the admin's work, and with --team, SPOTBATCH_ADMIN_TOKEN goes before SPOTBATCH_TOKEN, though not before --token. */
export function connect(flags: ClientFlags, prefersAdmin = flags.team !== undefined): Spotbatch {
  const adminToken = process.env.SPOTBATCH_ADMIN_TOKEN;
  const { url, token: usual } = addressOf(flags);
  const isFromFlag = flags.token !== process.env.SPOTBATCH_TOKEN;
  const token = prefersAdmin && !isFromFlag ? (adminToken ?? usual) : (usual ?? adminToken);
  const onRetry = flags.json ? undefined : outageNotice();
  // The command checks each number against its text as it reads a file, which the SDK cannot do.
  const client = new Spotbatch({ url, token, team: flags.team, onRetry, allowLargeNumbers: true });
  if (token) return client;
  if (flags.url) throw new SpotbatchError('bad_setting', `There is no token for ${client.url}. Set SPOTBATCH_TOKEN.`);
  const remedy = 'Start one here with `spotbatch dev`, or set SPOTBATCH_URL and SPOTBATCH_TOKEN.';
  throw new SpotbatchError('unreachable', `No coordinator runs in this folder, and none is named. ${remedy}`);
}

export const connectAsAdmin = (flags: ClientFlags): Spotbatch => connect(flags, true);

/** For commands that need no worker. Where `run` or `dev` has ended, its state is opened for the time of the call. */
export async function withClient(flags: ClientFlags, use: (client: Spotbatch) => Promise<void>): Promise<void> {
  if (flags.url || addressOf(flags).token || !hasState(flags.dir)) return use(connect(flags));
  const { withStack } = await import('./local/stack.ts');
  await withStack({ dir: flags.dir, owner: 'query' }, (stack) => use(stack.client)).catch((error) => {
    // A `dev` or `run` that was still starting has taken the folder.
    if (error instanceof SpotbatchError && error.code === 'conflict' && addressOf(flags).token)
      return use(connect(flags));
    throw error;
  });
}
