import type { Command } from 'commander';
import { examples, jsonFlag } from '../flags.ts';
import { write } from '../terminal/output.ts';

export function addOpenApiCommand(program: Command): void {
  program
    .command('openapi')
    .description('print the OpenAPI document of the HTTP API')
    .addOption(jsonFlag().hideHelp())
    .addHelpText('after', examples('openapi > spotbatch.openapi.json'))
    .action(async () => {
      const { openApiDocument } = await import('@spotbatch/coordinator/openapi');
      await write(`${JSON.stringify(openApiDocument(), null, 2)}\n`);
    });
}
