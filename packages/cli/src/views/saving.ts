import { formatDuration } from '@spotbatch/protocol/duration';
import { formatBytes } from '@spotbatch/protocol/limits';
import type { CheckpointPace, JobStatus } from '@spotbatch/sdk';
import { oneLine } from '../terminal/printable.ts';
import { count, facts } from './wording.ts';

type Summary = NonNullable<JobStatus['checkpoints']>;

export const percent = (share: number): string => `${(100 * share).toFixed(share > 0 && share < 0.001 ? 2 : 1)}%`;

function describeLost({ lost, runtimeMs }: Summary): string | false {
  const parts = {
    stalls: lost.stallsMs,
    'redone work': lost.redoneMs,
    're-claiming': lost.reclaimingMs,
    restoring: lost.restoringMs,
  };
  const [lostMs, wholeMs] = [Object.values(parts).reduce((sum, ms) => sum + ms), runtimeMs + lost.reclaimingMs];
  const each = Object.entries(parts).map(([name, ms]) => `${name} ${formatDuration(ms)}`);
  return wholeMs > 0 && `${percent(lostMs / wholeMs)} of ${formatDuration(wholeMs)}: ${each.join(', ')}`;
}

function paceFacts({ intervalMs, stallMs, publishMs, meanBetweenLossesMs, meanIsMeasured }: CheckpointPace) {
  const publish = publishMs === null ? '' : `; a publish takes ${formatDuration(publishMs)}`;
  return {
    Interval: stallMs !== null && formatDuration(intervalMs),
    'Stall (C)': stallMs !== null && formatDuration(stallMs) + publish,
    'Mean (M)': `${formatDuration(meanBetweenLossesMs)} between losses (${meanIsMeasured ? 'measured' : 'still the prior'})`,
  };
}

/** The part of a job's status that is about its checkpoints. */
export function describeSaving(summary: Summary): string {
  const { saves, failedSaves, latest } = summary;
  const saved = [
    `${count(saves)} committed`,
    failedSaves > 0 && `${count(failedSaves)} failed`,
    latest?.bytes && `the latest of ${formatBytes(latest.bytes)}`,
  ];
  return `Checkpoints\n${facts({
    Saves: saved.filter(Boolean).join(', '),
    ...(latest && paceFacts(latest)),
    Lost: describeLost(summary),
    Failing: latest?.saveError && oneLine(latest.saveError),
    Warning: latest?.warnings.map(oneLine).join('\n'),
  })}`;
}
