import { availableParallelism } from 'node:os';
import type { Spec } from '@spotbatch/sdk';
import { type Command, Option } from 'commander';
import { examples, jsonFlag } from '../flags.ts';
import { addJobFlags } from '../job-flags.ts';
import type { RunFlags } from '../local/flags.ts';
import { addProgramFlags, readOperands, wrongCall } from '../program-flags.ts';
import { localCommand } from './dev.ts';

async function runHere(operands: string[], flags: RunFlags): Promise<void> {
  const { file, program } = readOperands(operands, flags);
  if (program && flags.tasks !== undefined) throw wrongCall('Give either --tasks or a program after --, not both.');
  if (!program && (file === undefined || flags.tasks === undefined)) {
    throw wrongCall('Say what to run: a job file with --tasks FILE, or a program after --, as in: -- gzip -k {}');
  }
  const [{ applyJobFlags, readJobFile }, { run }] = await Promise.all([
    import('../files/job-file.ts'),
    import('../local/run.ts'),
  ]);
  const given: Spec =
    file === undefined ? await applyJobFlags({ width: availableParallelism() }, flags) : await readJobFile(file, flags);
  if (!program) return run(given, { file: flags.tasks as string }, flags);
  const task = flags.task ?? given.task ?? 'program';
  await run({ ...given, task }, { name: task, program }, flags);
}

export function addRunCommand(program: Command): void {
  addProgramFlags(addJobFlags(localCommand(program, 'run')))
    .description('run one job here and exit; the same command again goes on after Ctrl-C')
    .usage('[options] JOB --tasks FILE\n       spotbatch run [options] [JOB] -- PROGRAM [ARGS...]')
    .argument('[job...]', 'a job file in YAML or JSON; - is standard input')
    .option('--tasks <file>', 'the task file')
    .option('--fresh', 'start over, even if this job was interrupted')
    .addOption(new Option('--retry', 'if this job failed last time, run only what did not succeed').conflicts('fresh'))
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      examples(
        'run job.yaml --tasks tasks.ts',
        'run --items files.txt --width 8 -- gzip -k {}',
        'run --items photos.csv -- convert {item.path} -resize 256 small/{index}.jpg',
      ),
    )
    .action(runHere);
}
