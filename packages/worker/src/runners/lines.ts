import type { Readable } from 'node:stream';

/** Calls `onMessage` with each line of JSON. A line that is none goes to `onGarbage`, and ends the reading. */
export function readMessages<Message>(
  stream: Readable,
  onMessage: (message: Message) => void,
  onGarbage: (line: string) => void = () => {},
): void {
  let rest = '';
  stream.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    for (const line of lines) {
      const message = parse(line);
      if (!message) {
        stream.destroy();
        return onGarbage(line);
      }
      onMessage(message as Message);
    }
  });
}

function parse(line: string): object | undefined {
  try {
    const message = JSON.parse(line);
    return typeof message?.type === 'string' ? message : undefined;
  } catch {
    return undefined;
  }
}

export const lineOf = (message: object): string => `${JSON.stringify(message)}\n`;
