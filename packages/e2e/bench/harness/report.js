import { availableParallelism, cpus, totalmem } from 'node:os';
import { formatBytes } from '@spotbatch/protocol';
import { startRedis } from '@spotbatch/testbed';
import Table from 'cli-table3';
import { Redis } from 'ioredis';

export const formatFigure = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format;

export function formatTable(results) {
  const table = new Table({
    head: ['Work', 'Median (least to most)', 'Result', 'Target', ''],
    colWidths: [40],
    wordWrap: true,
    style: { head: [], border: [] },
  });
  for (const { name, work, unit, samples, medians, figure, isRatio, target, met } of results) {
    const show = (value) => `${formatFigure(value)}${isRatio ? 'x' : ` ${unit}`}${target.difference ? ' more' : ''}`;
    const lines = Object.entries(samples).map(([who, figures]) => {
      const range = [Math.min(...figures), Math.max(...figures)].map(formatFigure).join(' to ');
      return `${who}: ${formatFigure(medians[who])} ${unit} (${range})`;
    });
    const bound = target.atLeast === undefined ? `≤ ${show(target.atMost)}` : `≥ ${show(target.atLeast)}`;
    const verdict = Object.keys(target).length > 0 ? [bound, met ? 'met' : 'MISSED'] : ['', ''];
    table.push([`${name}\n${work}`, lines.join('\n'), show(figure), ...verdict]);
  }
  return table.toString();
}

export async function describeMachine() {
  const server = await startRedis();
  const redis = new Redis(server.url);
  const info = await redis.info('server');
  redis.disconnect();
  await server.stop();
  const [, valkey] = /valkey_version:(\S+)/.exec(info) ?? [];
  const store = valkey ? `Valkey ${valkey}` : `Redis ${/redis_version:(\S+)/.exec(info)[1]}`;
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${formatBytes(totalmem())}`;
  return `${hardware}, ${process.platform} ${process.arch}, Node ${process.versions.node}, ${store}.`;
}
