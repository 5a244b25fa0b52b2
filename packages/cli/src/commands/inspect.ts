import { LIMITS } from '@spotbatch/protocol/limits';
import type { JobState, JobStatus, Page, Spotbatch } from '@spotbatch/sdk';
import { type Command, InvalidArgumentError } from 'commander';
import { type ClientFlags, clientCommand, connect, withClient } from '../client.ts';
import { examples, indexValue, repeated, timeoutFlag, type WaitFlags, waitFlag, wholeNumber } from '../flags.ts';
import { answer, note } from '../terminal/output.ts';
import { asShown } from '../terminal/printable.ts';
import { describeJob, describeJobs } from '../views/job.ts';
import { describeFailures, describeUnit } from '../views/unit.ts';

interface ListFlags extends ClientFlags {
  state?: string[];
  task?: string;
  label?: Record<string, string>;
  schedule?: string;
  limit: number;
  cursor?: string;
}

function labelValue(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('It must be NAME=VALUE.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`A job has only one value for ${name}.`);
  return { ...earlier, [name]: value };
}

async function status(id: string, flags: ClientFlags & WaitFlags): Promise<void> {
  if (!flags.wait) return withClient(flags, async (client) => answer(flags, await client.get(id), describeJob));
  const client = connect(flags);
  const { followAndReport } = await import('../follow.ts');
  await followAndReport(client, await client.get(id), flags);
}

/** A filtered page may come back short with more behind it, so pages are gathered up to the limit. */
async function readPages(client: Spotbatch, flags: ListFlags): Promise<Page<JobStatus>> {
  const state = flags.state?.flatMap((states) => states.split(',')) as JobState[] | undefined;
  const filter = { state, task: flags.task, labels: flags.label, schedule: flags.schedule };
  const items: JobStatus[] = [];
  let next = flags.cursor ?? null;
  do {
    const page = await client.list({
      ...filter,
      cursor: next,
      limit: Math.min(flags.limit - items.length, LIMITS.pageSize),
    });
    items.push(...page.items);
    next = page.next;
  } while (next && items.length < flags.limit);
  return { items, next };
}

function list(flags: ListFlags): Promise<void> {
  return withClient(flags, async (client) => {
    const page = await readPages(client, flags);
    await answer(flags, page, ({ items }) => describeJobs(items));
    if (page.next && !flags.json) note(`There may be more. Raise --limit, or add --cursor '${page.next}'.`);
  });
}

function logs(id: string, index: number, flags: ClientFlags): Promise<void> {
  return withClient(flags, async (client) => {
    const { output } = await client.unit(id, index);
    if (output || flags.json) return answer(flags, { index, output }, () => asShown(output ?? ''));
    note(`No output is kept for unit ${index}. Only programs leave output; a function writes to its worker's log.`);
  });
}

export function addInspectCommands(program: Command): void {
  clientCommand(program, 'status <id>')
    .description('show how a job stands, why it waits, and its latest errors')
    .addOption(waitFlag())
    .addOption(timeoutFlag())
    .addHelpText('after', examples('status resize-1', 'status resize-1 --wait --timeout 10m'))
    .action(status);

  clientCommand(program, 'list')
    .description('list jobs, newest first')
    .option('--state <states>', 'any of these, such as running,paused', repeated)
    .option('--task <name>', 'of this task')
    .option('--label <name=value>', 'with this label; repeat it to need several', labelValue)
    .option('--schedule <name>', 'the runs of this schedule')
    .option('--limit <number>', 'how many to show', wholeNumber(1, 10_000), 50)
    .option('--cursor <cursor>', 'go on from an earlier list')
    .addHelpText('after', examples('list --state failed --task resize', 'list --label team=billing --json'))
    .action(list);

  clientCommand(program, 'failures <id>')
    .description("group a job's failed attempts by cause")
    .addHelpText('after', examples('failures resize-1'))
    .action((id: string, flags: ClientFlags) =>
      withClient(flags, async (client) => answer(flags, await client.failures(id), describeFailures)),
    );

  clientCommand(program, 'unit <id>')
    .description('show one unit, with its item, result and attempts')
    .argument('<index>', "the unit's index, from 0", indexValue)
    .addHelpText('after', examples('unit resize-1 17'))
    .action((id: string, index: number, flags: ClientFlags) =>
      withClient(flags, async (client) => answer(flags, await client.unit(id, index), describeUnit)),
    );

  clientCommand(program, 'logs <id>')
    .description("print the tail of a program's output for one unit")
    .argument('[index]', "the unit's index", indexValue, 0)
    .addHelpText('after', examples('logs resize-1 17'))
    .action(logs);
}
