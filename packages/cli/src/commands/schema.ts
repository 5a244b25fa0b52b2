import { Argument, type Command } from 'commander';
import { examples, jsonFlag } from '../flags.ts';
import { write } from '../terminal/output.ts';

export function addSchemaCommand(program: Command): void {
  program
    .command('schema')
    .description('print the JSON Schema of a kind of file, for editors')
    .addArgument(new Argument('<kind>').choices(['job', 'schedule']))
    .addOption(jsonFlag().hideHelp())
    .addHelpText(
      'after',
      `${examples('schema job > job.schema.json')}\n\nThen begin job.yaml with:\n  # yaml-language-server: $schema=job.schema.json`,
    )
    .action(async (kind: 'job' | 'schedule') => {
      const { jsonSchemaOf } = await import('../files/json-schema.ts');
      await write(`${JSON.stringify(jsonSchemaOf(kind), null, 2)}\n`);
    });
}
