// The package is imported by its name, which gives the built files to `npm test` and the source to the quick tests.
// A test that starts the transfer thread needs the built files, because a thread can only load JavaScript.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Checkpointer, MemoryLedger, MemoryStore, openStore, sweep } from '@spotbatch/checkpoint';
import { tempDir } from '@spotbatch/testbed';
import { expect, onTestFinished } from 'vitest';
import { readWhole } from '../src/stores/store.ts';

export const MIB = 1024 * 1024;
export const JOB = { team: 'ml', job: 'nightly@2027-01-02T02:00:00Z', incarnation: '1799' };
export const ADDRESS = { ...JOB, unit: 7 };
export const UNWIND = new Error('unwind');
export const NEVER_DUE = { fixedMs: 3_600_000 };

export const directoryStore = () => openStore(pathToFileURL(tempDir('store')).href);

/** One unit, its ledger and its store. */
export function unit(store = new MemoryStore(), address = ADDRESS) {
  const ledger = new MemoryLedger();
  const events = [];
  const self = {
    store,
    ledger,
    events,
    eventsOf: (type) => events.filter((event) => event.type === type),
    /** `around` can replace calls to the ledger. */
    attempt({ around = () => ({}), ...options } = {}) {
      const claim = ledger.claim();
      const attempt = new Checkpointer({
        address,
        fence: claim.fence,
        ledger: { ...claim.ledger, ...around(claim.ledger) },
        store: () => store,
        onEvent: (event) => events.push(event),
        ...options,
      });
      onTestFinished(() => attempt.close(0));
      return attempt;
    },
    /** An attempt that saves these and ends. */
    async save(...states) {
      const attempt = self.attempt();
      await attempt.restore();
      for (const state of states) await attempt.checkpoint(state);
      await attempt.close();
    },
    restore: (options) => self.attempt().restore(options),
    sequences: () => ledger.kept.map((ref) => ref.sequence),
    sweep: (extra = {}) =>
      sweepAll(
        store,
        address,
        async () => new Map([[address.unit, { ...ledger, ...extra }]]),
        async (_, kept) => ledger.replace(kept),
      ),
    /** Of all that is stored, with temporary objects as `tmp/NAME`. */
    async names() {
      const listed = [...(await store.list('jobs/')), ...(await store.list('tmp/'))];
      return listed.map(({ key }) => (key.startsWith('tmp/') ? 'tmp/' : '') + key.split('/').at(-1));
    },
  };
  return self;
}

export const namesOf = (...saves) => saves.flatMap((save) => [`${save}.committed`, `${save}.state`]);

export async function sweepAll(store, scope, read, adopt = () => expect.unreachable('nothing was forgotten')) {
  const total = { deleted: 0, abandoned: 0, marked: 0, steps: 0 };
  let cursor = null;
  do {
    const step = await sweep(store, scope, { read, adopt }, cursor);
    for (const count of ['deleted', 'abandoned', 'marked']) total[count] += step[count];
    total.steps++;
    cursor = step.cursor;
  } while (cursor);
  return total;
}

/** The store, with `before.put(key, ...)` and the like awaited first. Its transfers run on this thread. */
export function intercept(store, before) {
  const wrapped = { url: store.url };
  for (const name of ['put', 'copy', 'get', 'list', 'folders', 'delete', 'unfinished', 'abandon', 'close']) {
    wrapped[name] = async (...args) => {
      await before[name]?.(...args);
      return store[name](...args);
    };
  }
  return wrapped;
}

/** Holds up whoever calls `pass`, until it is opened or their signal aborts. */
export function gate() {
  let open;
  let arrive;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  const reached = new Promise((resolve) => {
    arrive = resolve;
  });
  const pass = (signal) => {
    arrive();
    return new Promise((resolve, reject) => {
      opened.then(resolve);
      signal?.addEventListener('abort', () => reject(signal.reason));
    });
  };
  return { open, reached, pass };
}

export async function flipByte(store, key, at = -1) {
  const bytes = await readWhole(store, key);
  bytes[at < 0 ? bytes.length + at : at] ^= 1;
  await store.put(key, bytes);
}

export function spin(ms) {
  for (const end = performance.now() + ms; performance.now() < end; );
}

export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export function readFiles(root) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [path.slice(root.length + 1), readFileSync(path, 'utf8')]));
}
