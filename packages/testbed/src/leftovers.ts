import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';

export type Leftover = { group: number } | { path: string };

let toJanitor: Socket | undefined;

function startJanitor(): Socket {
  // Detached, so that the Ctrl-C which ends the tests does not end it too.
  const janitor = spawn(process.execPath, [fileURLToPath(new URL('./janitor.js', import.meta.url))], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
  });
  janitor.unref();
  return (janitor.stdin as Socket).unref();
}

/** Has a process group killed, or a file or folder removed, once this process has gone. Returns the way to call that off. */
export function clearOnExit(leftover: Leftover): () => void {
  toJanitor ??= startJanitor();
  const entry = JSON.stringify(leftover);
  toJanitor.write(`+${entry}\n`);
  return () => void toJanitor?.write(`-${entry}\n`);
}

export function signalGroup(group: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-group, signal);
  } catch {
    // Its last member has already gone.
  }
}
