import { formatBytes } from '@spotbatch/protocol/limits';
import { type Checkpoint, type Page, SpotbatchError } from '@spotbatch/sdk';
import { type Command, Option } from 'commander';
import { type CheckpointSource, type SourceFlags, withSource } from '../checkpoint-sources.ts';
import { type ClientFlags, clientCommand, withClient } from '../client.ts';
import { checkpointsFlag, examples, indexValue, wholeNumber } from '../flags.ts';
import { answer, note } from '../terminal/output.ts';
import { describeCheckpoints, warnUnlessFinal } from '../views/checkpoints.ts';

interface ListFlags extends SourceFlags {
  limit: number;
  cursor?: number;
}

interface DownloadFlags extends SourceFlags {
  output: string;
  number?: number;
}

/** Up to `limit` units, each with all of its checkpoints. */
async function readPages(source: CheckpointSource, { limit, cursor = 0 }: ListFlags): Promise<Page<Checkpoint>> {
  const [items, units] = [[] as Checkpoint[], new Set<number>()];
  for (let next: string | null = String(cursor); next !== null; ) {
    const page: Page<Checkpoint> = await source.page(next);
    for (const checkpoint of page.items) {
      if (units.add(checkpoint.unit).size > limit) return { items, next: String(checkpoint.unit) };
      items.push(checkpoint);
    }
    next = page.next;
  }
  return { items, next: null };
}

function list(id: string, index: number | undefined, flags: ListFlags): Promise<void> {
  return withSource(id, flags, async (source) => {
    const page =
      index === undefined ? await readPages(source, flags) : { items: await source.ofUnit(index), next: null };
    await answer(flags, page, ({ items }) => describeCheckpoints(items));
    if (page.next && !flags.json) note(`There are more. Raise --limit, or add --cursor ${page.next}.`);
  });
}

function download(id: string, index: number, flags: DownloadFlags): Promise<void> {
  return withSource(id, flags, async (source) => {
    const kept = await source.ofUnit(index);
    const chosen = kept.find(({ sequence }) => sequence === (flags.number ?? sequence));
    const others = kept.filter((other) => other !== chosen).map(({ sequence }) => sequence);
    const instead = others.length > 0 ? ` Try --number ${others.join(' or ')}.` : '';
    if (!chosen) {
      const wanted = flags.number === undefined ? 'checkpoints' : `checkpoint ${flags.number}`;
      throw new SpotbatchError('not_found', `Unit ${index} of job "${id}" has no ${wanted}.${instead}`);
    }
    const { CheckpointError, downloadCheckpoint } = await import('@spotbatch/checkpoint');
    await downloadCheckpoint(source.reader(index), chosen, flags.output).catch((error) => {
      const isDamaged = error instanceof CheckpointError && error.fault === 'damaged';
      if (!isDamaged && error.code !== 'not_found') throw error;
      throw new SpotbatchError('not_found', `Checkpoint ${chosen.sequence} is not intact: ${error.message}${instead}`);
    });
    const done = `Wrote checkpoint ${chosen.sequence} of unit ${index} (${formatBytes(chosen.bytes)}) to ${flags.output}.`;
    await answer(flags, chosen, () => done);
    const warning = warnUnlessFinal(chosen, flags.fromStore === true);
    if (warning) note(warning);
  });
}

function rollBack(id: string, index: number, flags: ClientFlags & { to: number }): Promise<void> {
  return withClient(flags, async (client) => {
    const items = await client.checkpoints.rollBack(id, index, flags.to);
    const now = flags.to === 0 ? 'has no checkpoints now' : `will go on from checkpoint ${flags.to}`;
    await answer(flags, { items, next: null }, () => `Unit ${index} ${now}.`);
  });
}

function readingCommand(parent: Command, nameAndArguments: string, isDefault = false): Command {
  const command = clientCommand(parent, nameAndArguments, { isDefault });
  const options = [
    new Option('--from-store', 'read the store itself, with no coordinator and no Redis'),
    checkpointsFlag(),
    new Option('--incarnation <number>', 'which of the jobs that have had this id').implies({ fromStore: true }),
  ];
  for (const option of options) command.addOption(option.helpGroup('After Redis was lost:'));
  return command;
}

export function addCheckpointCommands(program: Command): void {
  const group = program.command('checkpoints').description("list, download and roll back a job's checkpoints");

  readingCommand(group, 'list <id>', true)
    .description("list a job's checkpoints, by unit and newest first")
    .argument('[index]', 'only this unit', indexValue)
    .option('--limit <number>', 'how many units to show', wholeNumber(1, 10_000), 50)
    .option('--cursor <cursor>', 'go on from an earlier list', indexValue)
    .addHelpText('after', examples('checkpoints list train-1', 'checkpoints list train-1 0 --from-store'))
    .action(list);

  readingCommand(group, 'download <id>')
    .description('verify a checkpoint, and write it to a folder')
    .argument('[index]', "the unit's index", indexValue, 0)
    .requiredOption('-o, --output <folder>', 'a new or empty folder')
    .option('--number <number>', 'which checkpoint (default: the newest)', wholeNumber(1))
    .addHelpText('after', examples('checkpoints download train-1 0 --output model'))
    .action(download);

  clientCommand(group, 'rollback <id>')
    .description("drop a unit's newest checkpoints for good; pause its job first")
    .argument('<index>', "the unit's index", indexValue)
    .requiredOption('--to <number>', 'the checkpoint to go on from; 0 drops them all', wholeNumber(0))
    .addHelpText('after', examples('checkpoints rollback train-1 0 --to 41'))
    .action(rollBack);
}
