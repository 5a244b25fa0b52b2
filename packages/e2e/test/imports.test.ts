// The linter refuses an import that a package does not declare, so what is declared is all that can be imported.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const PACKAGES = join(import.meta.dirname, '../..');

const WORDS = ['protocol', 'calendar'];
const FOR_SERVICES = [...WORDS, 'ledger', 'checkpoint', 'runtime'];
const MAY_IMPORT = {
  protocol: [],
  calendar: ['protocol'],
  sdk: WORDS,
  ledger: WORDS,
  workflows: [...WORDS, 'ledger'],
  checkpoint: WORDS,
  runtime: WORDS,
  dashboard: ['sdk', 'protocol'],
  coordinator: [...FOR_SERVICES, 'workflows', 'dashboard'],
  worker: FOR_SERVICES,
  scheduler: [...FOR_SERVICES, 'workflows'],
  cli: [...WORDS, 'sdk', 'checkpoint', 'runtime', 'coordinator', 'worker', 'scheduler'],
  testbed: [],
  e2e: [],
};
const OWNERS = [
  [/^(ioredis|bullmq)$/, ['ledger', 'testbed']],
  [/^@aws-sdk\//, ['checkpoint']],
];

const names = readdirSync(PACKAGES);

function dependenciesOf(name) {
  const manifest = JSON.parse(readFileSync(join(PACKAGES, name, 'package.json'), 'utf8'));
  const { dependencies, peerDependencies, optionalDependencies, devDependencies } = manifest;
  // The dashboard is bundled, so all that it imports is a development dependency.
  const bundled = name === 'dashboard' ? devDependencies : {};
  return Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies, ...bundled });
}

test.for(names)('imports run one way: %s', (name) => {
  const ours = dependenciesOf(name).flatMap((dependency) => /^@spotbatch\/(.*)/.exec(dependency)?.[1] ?? []);
  expect(MAY_IMPORT[name]).toEqual(expect.arrayContaining(ours));
});

test.for(OWNERS)('%s is known only to %s', ([library, owners]) => {
  const users = names.filter((name) => dependenciesOf(name).some((dependency) => library.test(dependency)));
  expect(users.sort()).toEqual(owners);
});
