import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';

const TERMINALS = [0, 1, 2].filter((descriptor) => isatty(descriptor));

/**
 * Whether SIGHUP should end this process. nohup starts a command with that signal ignored, but Node resets it before
 * any script runs. What is left to see of nohup is that no standard stream is a terminal. (The nohup of macOS
 * leaves standard input alone.)
 */
export const endsWithTerminal = TERMINALS.some((descriptor) => descriptor > 0 || process.platform === 'linux');

export function prepareForHangUp(): void {
  if (!endsWithTerminal) process.on('SIGHUP', () => {});
  // Node restores each terminal's settings as it exits, and crashes on one that has hung up, unless that is closed.
  process.on('exit', () => {
    for (const descriptor of TERMINALS) if (!isatty(descriptor)) closeSync(descriptor);
  });
}
