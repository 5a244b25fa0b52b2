// A process of its own. Its input ends when its parent does, by SIGKILL too, which no exit handler would see.
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { type Leftover, signalGroup } from './leftovers.ts';

const entries = new Set<string>();
for await (const line of createInterface({ input: process.stdin })) {
  if (line.startsWith('+')) entries.add(line.slice(1));
  else entries.delete(line.slice(1));
}

const leftovers = [...entries].map((entry) => JSON.parse(entry) as Leftover);
for (const leftover of leftovers) if ('group' in leftover) signalGroup(leftover.group, 'SIGKILL');
for (const leftover of leftovers) {
  if ('path' in leftover) rmSync(leftover.path, { recursive: true, force: true, maxRetries: 5 });
}
