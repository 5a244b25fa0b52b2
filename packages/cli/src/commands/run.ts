import { type Command, Option } from 'commander';
import { examples, jsonFlag } from '../flags.ts';
import { addJobFlags, type JobFlags } from '../job-flags.ts';
import { type LocalFlags, localCommand } from './dev.ts';

export interface RunFlags extends LocalFlags, JobFlags {
  tasks: string;
  fresh?: boolean;
  retry?: boolean;
  json?: boolean;
}

export function addRunCommand(program: Command): void {
  addJobFlags(localCommand(program, 'run'))
    .description('run one job here and exit; the same command again goes on after Ctrl-C')
    .argument('<job>', 'a job file in YAML or JSON; - is standard input')
    .requiredOption('--tasks <file>', 'the task file')
    .option('--fresh', 'start over, even if this job was interrupted')
    .addOption(new Option('--retry', 'if this job failed last time, run only what did not succeed').conflicts('fresh'))
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      examples('run job.yaml --tasks tasks.ts', 'run job.yaml --tasks tasks.ts --items files.txt --width 8'),
    )
    .action(async (file: string, flags: RunFlags) => {
      const [{ readJobFile }, { run }] = await Promise.all([import('../files/job-file.ts'), import('../local/run.ts')]);
      await run(await readJobFile(file, flags), flags);
    });
}
