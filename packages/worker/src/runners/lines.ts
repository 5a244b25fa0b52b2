import type { Readable } from 'node:stream';

/** Calls `onMessage` with each message of each line. Any other line goes to `onGarbage`, and ends the reading. */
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
      const messages = parse(line);
      if (!messages) {
        stream.destroy();
        return onGarbage(line);
      }
      for (const message of messages) onMessage(message as Message);
    }
  });
}

function parse(line: string): object[] | undefined {
  try {
    const parsed = JSON.parse(line);
    const messages = Array.isArray(parsed) ? parsed : [parsed];
    return messages.every((message) => typeof message?.type === 'string') ? messages : undefined;
  } catch {
    return undefined;
  }
}

export const lineOf = (message: object | object[]): string => `${JSON.stringify(message)}\n`;
