import { hasEnded, UNIT_STATES, type UnitState } from '@spotbatch/protocol/states';
import { type Command, Option } from 'commander';
import { type ClientFlags, clientCommand, withClient } from '../client.ts';
import { examples, indexValue } from '../flags.ts';
import { note } from '../terminal/output.ts';
import { printableJson } from '../terminal/printable.ts';
import { writeUnits } from '../views/results.ts';

interface ResultsFlags extends ClientFlags {
  format: 'jsonl' | 'csv';
  state?: UnitState;
  from?: number;
}

function results(id: string, flags: ResultsFlags): Promise<void> {
  return withClient(flags, async (client) => {
    const { state } = await client.get(id);
    if (!hasEnded(state) && !flags.json) note(`Job ${id} is ${state}, so these results are not final.`);
    const read = () => client.results(id, { state: flags.state, from: flags.from });
    if (flags.format === 'jsonl') return writeUnits(read(), (unit) => `${printableJson(unit)}\n`);
    const { writeCsv } = await import('../views/results-csv.ts');
    await writeCsv(read, !hasEnded(state));
  });
}

export function addResultsCommand(program: Command): void {
  clientCommand(program, 'results <id>')
    .description("print each unit's item, state, result and error")
    .addOption(
      new Option('--format <format>', 'JSON Lines, or CSV for a spreadsheet')
        .choices(['jsonl', 'csv'])
        .default('jsonl'),
    )
    .addOption(new Option('--state <state>', 'only units in this state').choices(UNIT_STATES))
    .option('--from <index>', 'begin at this unit', indexValue)
    .addHelpText('after', examples('results resize-1 --state failed', 'results resize-1 --format csv > results.csv'))
    .action(results);
}
