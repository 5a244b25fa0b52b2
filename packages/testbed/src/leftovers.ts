import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';

type Leftover = { group: number } | { path: string };

let toCleaner: Socket | undefined;

function startCleaner(): Socket {
  // Detached, so that the Ctrl-C which ends the tests does not end the cleaner too.
  const cleaner = spawn(process.execPath, [fileURLToPath(new URL('../clear-leftovers.js', import.meta.url))], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
  });
  cleaner.unref();
  return (cleaner.stdin as Socket).unref();
}

/** Has a process group killed, or a file or folder removed, once this process has gone. The function returned cancels that. */
export function clearOnExit(leftover: Leftover): () => void {
  toCleaner ??= startCleaner();
  const entry = JSON.stringify(leftover);
  toCleaner.write(`+${entry}\n`);
  return () => void toCleaner?.write(`-${entry}\n`);
}

export function signalGroup(group: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-group, signal);
  } catch {
    // The group's last member has already gone.
  }
}
