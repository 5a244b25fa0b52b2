import { type Command, Option } from 'commander';
import { type ClientFlags, clientCommand, connect } from '../client.ts';
import { examples, timeoutFlag, type WaitFlags, waitFlag } from '../flags.ts';
import { addJobFlags, type JobFlags } from '../job-flags.ts';
import { answer, note } from '../terminal/output.ts';
import { summarizeJob } from '../views/job.ts';

type SubmitFlags = ClientFlags & JobFlags & WaitFlags & { dryRun?: boolean };

async function submit(file: string, flags: SubmitFlags): Promise<void> {
  const { readJobFile } = await import('../files/job-file.ts');
  const spec = await readJobFile(file, flags);
  if (flags.dryRun) {
    const { describePreview, previewJob } = await import('../preview.ts');
    return answer(flags, await previewJob(spec), describePreview);
  }
  const client = connect(flags);
  const job = await client.submit(spec);
  if (!flags.json) note(summarizeJob(job));
  if (!flags.wait) return answer(flags, job, ({ id }) => id);
  await (await import('../follow.ts')).followAndReport(client, job, flags);
}

export function addSubmitCommand(program: Command): void {
  addJobFlags(clientCommand(program, 'submit'))
    .description('submit a job, and print its id')
    .argument('<job>', 'a job file in YAML or JSON; - is standard input')
    .addOption(waitFlag())
    .addOption(timeoutFlag())
    .addOption(
      new Option('--dry-run', 'check the job and all its items, show the first units, and submit nothing').conflicts(
        'wait',
      ),
    )
    .addHelpText(
      'after',
      examples(
        'submit job.yaml --wait',
        'submit job.yaml --items customers.csv --dry-run',
        "find photos -name '*.jpg' | spotbatch submit job.yaml --items -",
      ),
    )
    .action(submit);
}
