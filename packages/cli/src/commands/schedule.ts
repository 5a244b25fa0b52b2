import { setTimeout as sleep } from 'node:timers/promises';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Page, PageOptions, Spotbatch } from '@spotbatch/sdk';
import { type Command, Option } from 'commander';
import { type ClientFlags, clientCommand, connect, withClient } from '../client.ts';
import { EXIT } from '../exit-codes.ts';
import { examples, jsonFlag, timeoutFlag, type WaitFlags, waitFlag, wholeNumber } from '../flags.ts';
import { addItemFlags, type ItemFlags } from '../job-flags.ts';
import { answer, note } from '../terminal/output.ts';
import { summarizeJob } from '../views/job.ts';
import * as views from '../views/schedule.ts';
import { plural } from '../views/wording.ts';

type PageFlags = ClientFlags & { limit: number; cursor?: string };
type RangeFlags = ClientFlags & { from?: string; to?: string };
type BackfillFlags = RangeFlags & { gaps?: boolean; dryRun?: boolean; cancel?: boolean; wait?: boolean };
type PreviewFlags = { json?: boolean } & Record<string, unknown>;

const LOOK_EVERY_MS = 500;

async function apply(files: string[], flags: ClientFlags & ItemFlags): Promise<void> {
  const { readScheduleFile } = await import('../files/schedule-file.ts');
  // All are checked before any is applied.
  const specs = new Map<string, Awaited<ReturnType<typeof readScheduleFile>>>();
  for (const file of files) {
    const spec = await readScheduleFile(file, flags).catch((error) => {
      if (files.length > 1 && error instanceof SpotbatchError && error.problems)
        error.message = `${file}: ${error.message}`;
      throw error;
    });
    if (specs.has(spec.name)) throw new SpotbatchError('invalid_input', `${file}: "${spec.name}" is given twice.`);
    specs.set(spec.name, spec);
  }
  const client = connect(flags);
  for (const spec of specs.values()) await answer(flags, await client.schedules.apply(spec), views.summarizeSchedule);
}

async function preview(file: string | undefined, { json, ...flags }: PreviewFlags): Promise<void> {
  const { previewLocally, readScheduleFile } = await import('../files/schedule-file.ts');
  const { cron, every, timezone, startAt, endAt } = file ? await readScheduleFile(file, {}) : ({} as PreviewFlags);
  const fields = { ...(flags.cron || flags.every ? {} : { cron, every }), timezone, startAt, endAt, ...flags };
  const times = previewLocally(fields);
  await answer({ json }, times, () => {
    const timeZone = String(fields.timezone ?? 'UTC');
    const local = new Intl.DateTimeFormat('en-GB', { timeZone, dateStyle: 'full', timeStyle: 'long' });
    return times.map((time) => `${time}  ${local.format(new Date(time))}`).join('\n') || 'No more triggers.';
  });
}

function showPages<Item>(
  flags: PageFlags,
  read: (client: Spotbatch, options: PageOptions) => Promise<Page<Item>>,
  describe: (items: Item[]) => Promise<string>,
): Promise<void> {
  return withClient(flags, async (client) => {
    const items: Item[] = [];
    let next = flags.cursor ?? null;
    do {
      const page = await read(client, { cursor: next, limit: Math.min(flags.limit - items.length, LIMITS.pageSize) });
      items.push(...page.items);
      next = page.next;
    } while (next && items.length < flags.limit);
    await answer(flags, { items, next }, () => describe(items));
    if (next && !flags.json) note(`There are more. Raise --limit, or add --cursor '${next}'.`);
  });
}

function remove(name: string, flags: ClientFlags): Promise<void> {
  return withClient(flags, async (client) => {
    const last = await client.schedules.get(name);
    await client.schedules.delete(name);
    const gaps = last.openGaps > 0 ? `, with ${plural(last.openGaps, 'open gap')}` : '';
    const live = last.live.length > 0 ? ` Still live: ${last.live.map(({ jobId }) => jobId).join(', ')}.` : '';
    await answer(flags, last, () => `Deleted ${name}${gaps}.${live}`);
  });
}

async function run(name: string, flags: ClientFlags & WaitFlags): Promise<void> {
  const client = connect(flags);
  const job = await client.schedules.run(name);
  if (!flags.json) note(`${summarizeJob(job)} Its period is ${job.period?.start} to ${job.period?.end}.`);
  if (!flags.wait) return answer(flags, job, ({ id }) => id);
  await (await import('../follow.ts')).followAndReport(client, job, flags);
}

async function backfill(name: string, flags: BackfillFlags): Promise<void> {
  const { schedules } = connect(flags);
  if (flags.cancel) return answer(flags, await schedules.cancelBackfill(name), views.describeSchedule);
  const plan = await schedules.backfill(name, {
    from: flags.from,
    to: flags.to,
    gaps: flags.gaps,
    dryRun: flags.dryRun,
  });
  if (!flags.wait || !plan.started) return answer(flags, plan, views.describeBackfillPlan);
  if (!flags.json) note(views.describeBackfillPlan(plan));
  for (let shown = ''; ; await sleep(LOOK_EVERY_MS)) {
    const progress = (await schedules.get(name)).backfill;
    if (!progress) throw new SpotbatchError('not_found', `Schedule "${name}" was deleted, and its backfill with it.`);
    const line = `Backfill ${views.describeBackfill(progress)}`;
    if (progress.state !== 'running') {
      if (progress.state === 'cancelled' || progress.failed > 0) process.exitCode = EXIT.jobFailed;
      return answer(flags, progress, () => line);
    }
    if (line !== shown && !flags.json) note(line);
    shown = line;
  }
}

const withPages = (command: Command): Command =>
  command
    .option('--limit <number>', 'how many to show', wholeNumber(1, 100_000), 50)
    .option('--cursor <cursor>', 'go on from an earlier list');

const withRange = (command: Command): Command =>
  command
    .option('--from <time>', "a time with a zone, or a date, which is its first moment in the schedule's zone")
    .option('--to <time>', 'where the range ends, which is not part of it (default: now)');

export function addScheduleCommands(program: Command): void {
  const schedule = program.command('schedule').description('apply, inspect and backfill recurring jobs');
  const add = (usage: string, description: string, ...lines: string[]) =>
    clientCommand(schedule, usage)
      .description(description)
      .addHelpText('after', examples(...lines.map((line) => `schedule ${line}`)));
  const addCall = (verb: string, description: string, call: 'get' | 'pause' | 'resume') =>
    add(`${verb} <name>`, description, `${verb} reconcile`).action((name: string, flags: ClientFlags) =>
      withClient(flags, async ({ schedules }) =>
        answer(flags, await schedules[call](name), call === 'get' ? views.describeSchedule : views.summarizeSchedule),
      ),
    );

  addItemFlags(add('apply', 'create or change schedules; the same file again changes nothing', 'apply schedule.yaml'))
    .argument('<files...>', 'schedule files in YAML or JSON; - is standard input')
    .action(apply);
  schedule
    .command('preview')
    .description('print the next triggers of a file or an expression, with no server')
    .argument('[file]', 'a schedule file')
    .addOption(new Option('--cron <expression>', 'five fields, or six with seconds first').conflicts('every'))
    .option('--every <duration>', 'a fixed interval')
    .option('--timezone <zone>', 'such as Europe/Berlin (default: UTC)')
    .option('--after <time>', 'default: now')
    .option('--count <number>', 'how many to print', wholeNumber(1, 1000), 5)
    .addOption(jsonFlag())
    .addHelpText('after', examples("schedule preview --cron '0 2 * * *' --timezone Europe/Berlin"))
    .action(preview);
  withPages(add('list', 'list schedules by name', 'list')).action((flags: PageFlags) =>
    showPages(flags, ({ schedules }, page) => schedules.list(page), views.describeSchedules),
  );
  addCall('show', 'show a schedule, its live runs, and their duration against its interval', 'get');
  withPages(add('history <name>', 'list what became of each trigger, newest first', 'history reconcile')).action(
    (name: string, flags: PageFlags) =>
      showPages(flags, ({ schedules }, page) => schedules.triggers(name, page), views.describeTriggers),
  );
  withPages(add('gaps <name>', 'list the periods that no run has finished', 'gaps reconcile')).action(
    (name: string, flags: PageFlags) =>
      showPages(flags, ({ schedules }, page) => schedules.gaps(name, page), views.describeGaps),
  );
  add('run <name>', 'run the latest complete period now', 'run reconcile --wait')
    .addOption(waitFlag())
    .addOption(timeoutFlag())
    .action(run);
  withRange(
    add(
      'backfill <name>',
      'run the periods of a range, or only its gaps',
      'backfill reconcile --gaps --dry-run',
      'backfill reconcile --from 2026-12-01 --to 2026-12-08 --wait',
    ),
  )
    .option('--gaps', 'only the open gaps')
    .addOption(new Option('--dry-run', 'show the periods, and run nothing').conflicts('wait'))
    .option('-w, --wait', 'follow it to its end; exit with 1 unless every run finished')
    .addOption(new Option('--cancel', 'start no more of its runs').conflicts(['from', 'to', 'gaps', 'dryRun', 'wait']))
    .action(backfill);
  withRange(add('dismiss <name>', 'close gaps without running them', 'dismiss reconcile --to 2026-12-01'))
    .option('--all', 'every open gap')
    .action((name: string, { from, to, all, ...flags }: RangeFlags & { all?: boolean }) =>
      withClient(flags, async ({ schedules }) =>
        answer(flags, await schedules.dismiss(name, { from, to, all }), views.summarizeSchedule),
      ),
    );
  addCall('pause', 'start no runs; the periods that pass become gaps', 'pause');
  addCall('resume', 'go on from the next trigger', 'resume');
  add('delete <name>', 'delete a schedule with its history and gaps; live runs go on', 'delete reconcile').action(
    remove,
  );
}
