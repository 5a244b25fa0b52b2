import { execFileSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface BundleRequest {
  specifier: string;
  importer: string;
  /** Sources that have run already. The bundle refers to them, so that each keeps one state. */
  loaded: string[];
}

export interface Bundle {
  /** A CommonJS module whose export is a `BundleFunction`. */
  code: string;
  /** The file that the request's specifier names. */
  entry?: string;
  sources: string[];
  /** URLs of packages with top-level await, which `require` cannot load. They are imported before the bundle runs. */
  asyncPackages: string[];
  /** The fingerprint of each file that the code depends on, or would if the file existed. */
  inputs: Record<string, string>;
  /** False if an import was not found, since any new file might change that. */
  cacheable: boolean;
}

export type CompilerReply = { bundle: Bundle } | { error: string };

const COMPILER = fileURLToPath(new URL('compiler.js', import.meta.url));

export const hashOf = (content: string | Buffer) => createHash('sha256').update(content).digest('hex');

export const fingerprintOf = (path: string) => (existsSync(path) ? hashOf(readFileSync(path)) : 'absent');

/** The compiler is a process of its own, so that its memory is freed, and so that `require` can wait for it. */
function compile(request: BundleRequest): Bundle {
  const output = execFileSync(process.execPath, [COMPILER], {
    input: JSON.stringify(request),
    // esbuild starts `node` by name. The user's NODE_OPTIONS, such as a debugger or a small heap, are not for it.
    env: { PATH: dirname(process.execPath), NODE_PATH: process.env.NODE_PATH },
    cwd: '/',
    maxBuffer: Number.POSITIVE_INFINITY,
    // esbuild inherits standard error, and its WebAssembly build overflows if it writes there and that is a file.
    stdio: 'pipe',
    encoding: 'utf8',
  });
  const reply: CompilerReply = JSON.parse(output);
  if ('error' in reply) throw new SyntaxError(reply.error);
  return reply.bundle;
}

function read(file: string): Bundle | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

const isCurrent = ({ inputs }: Bundle) => Object.entries(inputs).every(([path, was]) => fingerprintOf(path) === was);

function store(file: string, bundle: Bundle): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const partial = `${file}.${randomUUID()}`;
    writeFileSync(partial, JSON.stringify(bundle));
    renameSync(partial, file);
  } catch {
    // A full or read-only disk only means that the next process compiles too.
  }
}

/** Code is run from these folders, so no other user may be able to write to them. Without them, nothing is written. */
export interface BundleFolders {
  /** Processes that share it compile a file once, until a source changes. */
  cacheDir?: string | undefined;
  /** Processes that share it all get what the first of them got, even if a source has changed since. */
  pinDir?: string | undefined;
}

export function bundleFor(request: BundleRequest, { cacheDir, pinDir }: BundleFolders): Bundle {
  const name = `${hashOf(JSON.stringify([request, process.version, import.meta.url, statSync(COMPILER).ctimeMs]))}.json`;
  const pinned = pinDir && read(join(pinDir, name));
  if (pinned) return pinned;
  const cached = cacheDir && read(join(cacheDir, name));
  const bundle = cached && isCurrent(cached) ? cached : compile(request);
  if (cacheDir && bundle !== cached && bundle.cacheable) store(join(cacheDir, name), bundle);
  if (pinDir) store(join(pinDir, name), bundle);
  return bundle;
}
