import type { Loss, Plan } from '@spotbatch/checkpoint/interval';
import { formatDuration } from '@spotbatch/protocol/duration';
import { type Command, InvalidArgumentError } from 'commander';
import { examples, jsonFlag, milliseconds } from '../flags.ts';
import { answer } from '../terminal/output.ts';
import { table } from '../terminal/table.ts';
import { percent } from '../views/saving.ts';

/** Beyond this share the formula, which expects at most one loss in an interval, overstates. */
const ROUGH_ABOVE = 0.25;

interface PlanFlags {
  checkpointCost: number;
  meanBetweenReclaims: number;
  publishTime?: number;
  json?: boolean;
}

function aboveZero(text: string): number {
  const ms = milliseconds(text);
  if (ms > 0 && ms <= Number.MAX_SAFE_INTEGER) return ms;
  throw new InvalidArgumentError(ms > 0 ? 'It is too long.' : 'It must be at least 1ms.');
}

const intervalOf = ({ intervalMs }: Loss): string =>
  intervalMs < 60_000 ? formatDuration(intervalMs) : `${Number((intervalMs / 60_000).toFixed(1))} min`;

const share = (lost: number): string => percent(Math.min(1, lost));

async function describeIntervals({ best, curve }: Plan): Promise<string> {
  const headline = `Save every ${intervalOf(best)}. That loses ${share(best.total)} of runtime: ${share(best.stalls)} to stalls and ${share(best.redone)} to redone work.`;
  const rows = await table(curve, {
    INTERVAL: intervalOf,
    STALLS: ({ stalls }) => share(stalls),
    REDONE: ({ redone }) => share(redone),
    LOST: ({ total }) => share(total),
    '': (loss) => (loss === best ? 'best' : ''),
  });
  const caveat =
    best.total > ROUGH_ABOVE && 'Saves cost so much beside the time between reclaims that these figures are rough.';
  return [headline, rows, caveat].filter(Boolean).join('\n\n');
}

export function addPlanCommand(program: Command): void {
  program
    .command('plan')
    .description('work out the best checkpoint interval, and what others would cost')
    .requiredOption('--checkpoint-cost <duration>', 'how long a save stalls the task (C)', aboveZero)
    .requiredOption('--mean-between-reclaims <duration>', 'the mean time between losses of a machine (M)', aboveZero)
    .option('--publish-time <duration>', 'how long a save takes to land after its stall (default: 0)', milliseconds)
    .addOption(jsonFlag())
    .addHelpText('after', examples('plan --checkpoint-cost 30s --mean-between-reclaims 4h'))
    .action(async (flags: PlanFlags) => {
      const { plan } = await import('@spotbatch/checkpoint/interval');
      const { checkpointCost: stallMs, meanBetweenReclaims: meanBetweenLossesMs, publishTime: publishMs = 0 } = flags;
      await answer(flags, plan({ stallMs, meanBetweenLossesMs, publishMs }), describeIntervals);
    });
}
