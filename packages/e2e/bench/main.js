// npm run bench -- [SUITE or ROW ...] [--rounds N] [--scale FRACTION | --quick] [--list] [--json]
//
// Each NAME.suite.js in this folder exports `{ rows, setUp?, isLong? }` by default. See harness/row.js for a row.
// `setUp(bench)` runs once before the suite's rows, and what it returns is added to their `bench`.
// A long suite runs only when it is named, and then once.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { describeMachine, formatFigure, formatTable } from './harness/report.js';
import { judge, measureRow } from './harness/row.js';
import { withScope } from './harness/scope.js';

const SUFFIX = '.suite.js';
const QUICK = { scale: 0.02, rounds: 1 };

function refuse(message) {
  console.error(message);
  process.exit(2);
}

const { values: flags, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string' },
    scale: { type: 'string' },
    quick: { type: 'boolean' },
    list: { type: 'boolean' },
    json: { type: 'boolean' },
  },
});
const rounds = Number(flags.rounds ?? (flags.quick ? QUICK.rounds : 3));
const scale = Number(flags.scale ?? (flags.quick ? QUICK.scale : 1));
if (!Number.isInteger(rounds) || rounds < 1) refuse(`--rounds is ${flags.rounds}, but must be a whole number from 1.`);
if (!(scale > 0)) refuse(`--scale is ${flags.scale}, but must be a number above 0, such as 0.1.`);

const suites = [];
for (const file of readdirSync(import.meta.dirname).filter((name) => name.endsWith(SUFFIX))) {
  suites.push({ name: file.slice(0, -SUFFIX.length), ...(await import(`./${file}`)).default });
}
const catalogue = suites.map(({ name, rows }) => `${name}: ${rows.map((row) => row.name).join(' ')}`).join('\n');
const known = suites.flatMap(({ name, rows }) => [name, ...rows.map((row) => row.name)]);
const unknown = wanted.find((name) => !known.includes(name));
if (unknown) refuse(`There is no suite or row named ${unknown}. There are:\n${catalogue}`);
if (flags.list) {
  console.log(catalogue);
  process.exit(0);
}

const results = [];
for (const suite of suites) {
  const isWanted = (row) =>
    (wanted.length === 0 && !suite.isLong) || wanted.includes(suite.name) || wanted.includes(row.name);
  const rows = suite.rows.filter(isWanted);
  if (rows.length === 0) continue;
  await withScope({ scale, scaled: (size) => Math.max(1, Math.round(size * scale)) }, async (bench) => {
    const shared = { ...bench, ...(await suite.setUp?.(bench)) };
    for (const row of rows) {
      const onSample = (name, figure) => console.error(`${row.name}  ${name}  ${formatFigure(figure)} ${row.unit}`);
      try {
        results.push(judge(row, await measureRow(row, shared, suite.isLong ? 1 : rounds, onSample)));
      } catch (error) {
        console.error(`${row.name} could not be measured:`, error);
        process.exitCode = 1;
      }
    }
  });
}

const machine = await describeMachine();
if (flags.json) console.log(JSON.stringify({ machine, rounds, scale, results }, null, 2));
else {
  console.log(`\n${formatTable(results)}\nMedians of ${rounds} interleaved round(s). ${machine}`);
  if (scale !== 1) console.log(`Sizes were scaled by ${scale}. The targets are meant for the full sizes.`);
}
