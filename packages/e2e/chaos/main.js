// npm run chaos -- [--seed N] [--minutes M] [--redis LAYOUT] [--fault NAME ...] [--without GUARD] [--logs FOLDER]
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LAYOUTS } from '@spotbatch/testbed';
import { Command, InvalidArgumentError, Option } from 'commander';
import { GUARDS } from '../../ledger/test/model/guards.js';
import { FAULTS } from './faults.js';
import { runChaos } from './run.js';

/** For each check, so that one which fails often does not hide the others. */
const MOST_SHOWN = 10;

function positive(text) {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number above 0.');
}

const { seed, minutes, redis, fault, without, logs } = new Command('npm run chaos --')
  .option('--seed <number>', 'fixes the faults and the work', positive, 1)
  .option('--minutes <number>', 'how long faults are injected', positive, 1)
  .addOption(new Option('--redis <layout>', 'by default the seed decides').choices(LAYOUTS))
  .addOption(new Option('--fault <names...>', 'inject only these').choices(Object.keys(FAULTS)))
  .addOption(new Option('--without <guard>', 'take a guard out, to see the checks fail').choices(Object.keys(GUARDS)))
  .option('--logs <folder>', "keep the services' logs, the faults and the tasks' records here")
  .parse()
  .opts();

function keepLogs({ services, recordsFile, faults }) {
  mkdirSync(logs, { recursive: true });
  if (recordsFile) copyFileSync(recordsFile, join(logs, 'records.jsonl'));
  writeFileSync(join(logs, 'faults.jsonl'), faults.map((fault) => `${JSON.stringify(fault)}\n`).join(''));
  for (const { name, processes } of services) {
    writeFileSync(join(logs, `${name.replace(' ', '-')}.log`), processes.map(({ output }) => output).join(''));
  }
}

const layout = redis ?? ['cluster', 'single', 'sentinel', 'single'][seed % 4];
const { faults, counts, violations } = await runChaos({
  seed,
  minutes,
  layout,
  without,
  faults: fault ?? Object.keys(FAULTS),
  say: (text) => console.error(`${new Date().toISOString()}  ${text}`),
  keepLogs: logs && keepLogs,
});

const byCheck = new Map();
for (const violation of violations) {
  const check = /^\w+(?=: )/.exec(violation)?.[0] ?? 'other';
  byCheck.set(check, (byCheck.get(check) ?? 0) + 1);
  if (byCheck.get(check) <= MOST_SHOWN) console.log(`VIOLATION  ${violation}`);
}
for (const [check, count] of byCheck) console.log(`${check}: ${count} in all`);
const injected = Object.values(faults).reduce((sum, count) => sum + count, 0);
const summary = { faults: injected, ...counts, violations: violations.length };
const figures = Object.entries(summary).map(([name, count]) => `${count} ${name}`);
console.log(`Seed ${seed}, ${layout} Redis: ${figures.join(', ')}.`);
process.exit(violations.length > 0 ? 1 : 0);
