// The process that src/leftovers.ts starts, to kill the servers and remove the folders that a test process leaves.
// Its input ends when the test process does, by SIGKILL too, which no exit handler would see.
// It is plain JavaScript, so that tests which run from source can start it with no build.
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';

const entries = new Set();
for await (const line of createInterface({ input: process.stdin })) {
  if (line.startsWith('+')) entries.add(line.slice(1));
  else entries.delete(line.slice(1));
}

const leftovers = [...entries].map((entry) => JSON.parse(entry));
for (const { group } of leftovers) {
  try {
    if (group) process.kill(-group, 'SIGKILL');
  } catch {
    // The group's last member has already gone.
  }
}
for (const { path } of leftovers) if (path) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
