import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { SpotbatchError } from '@spotbatch/protocol/errors';

const FORMAT = 1;
const SECRETS = 'secrets.json';
const SERVICES = 'services.json';
const IGNORE = '.gitignore';
export const LOCK = 'lock';

/** Secrets are made once for a folder. The port is kept so that workers find Redis again after a restart. */
export interface Secrets {
  token: string;
  redisPassword: string;
  redisPort: number;
}

/**
 * This record exists while `dev` or `run` is up. It holds ports, not addresses, so that it can point at no other
 * machine.
 */
export interface ServicesRecord {
  owner: 'dev' | 'run';
  pid: number;
  port: number;
  token: string;
  redisPort: number;
  redisPassword: string;
  checkpoints: string;
}

export type Services = ServicesRecord & { url: string; redisUrl: string };

export const redisUrlOf = ({ redisPassword, redisPort }: Omit<Secrets, 'token'>): string =>
  `redis://:${encodeURIComponent(redisPassword)}@127.0.0.1:${Number(redisPort)}`;

/** Reads a JSON record. A missing or damaged file gives undefined, since the jobs can be read without these files. */
function readRecord<Fields>(path: string): Fields | undefined {
  let record: (Fields & { format?: number }) | undefined;
  try {
    record = JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
  if (Number(record?.format) > FORMAT) {
    throw new SpotbatchError(
      'newer_format',
      `${path} was written by a newer spotbatch. Upgrade, or use another --dir.`,
    );
  }
  return record?.format === FORMAT ? record : undefined;
}

function writeRecord(path: string, fields: object): void {
  writeFileSync(`${path}.new`, JSON.stringify({ ...fields, format: FORMAT }), { mode: 0o600 });
  renameSync(`${path}.new`, path);
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * Makes the folder, private and hidden from git. A folder that holds other files is refused, since those files would
 * become private and hidden too.
 */
export function prepareFolder(dir: string): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  const entries = readdirSync(dir);
  if (entries.length > 0 && !entries.includes(LOCK) && !entries.includes(SECRETS)) {
    throw new SpotbatchError('bad_setting', `${dir} holds other files. Give --dir a new or empty folder.`);
  }
  writeFileSync(join(dir, LOCK), '', { flag: 'a', mode: 0o600 });
  chmodSync(dir, 0o700);
  writeFileSync(join(dir, IGNORE), '*\n');
}

export const hasState = (dir: string): boolean => existsSync(join(dir, SECRETS));
export const readSecrets = (dir: string) => readRecord<Secrets>(join(dir, SECRETS));
export const writeSecrets = (dir: string, secrets: Secrets) => writeRecord(join(dir, SECRETS), secrets);
export const writeServices = (dir: string, services: ServicesRecord) => writeRecord(join(dir, SERVICES), services);
export const removeServices = (dir: string) => rmSync(join(dir, SERVICES), { force: true });

/** The `dev` or `run` that is up in this folder, if any. */
export function findServices(dir: string): Services | undefined {
  const record = readRecord<ServicesRecord>(join(dir, SERVICES));
  if (!record || !isAlive(record.pid)) return undefined;
  return { ...record, url: `http://127.0.0.1:${Number(record.port)}`, redisUrl: redisUrlOf(record) };
}
