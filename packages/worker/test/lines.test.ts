import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineOf, readMessages } from '../src/runners/lines.ts';

async function read(chunks: Buffer[]) {
  const stream = new PassThrough();
  const heard = { messages: [], garbage: [] };
  readMessages(
    stream,
    (message) => heard.messages.push(message),
    (line) => heard.garbage.push(line),
  );
  for (const chunk of chunks) stream.write(chunk);
  await once(stream.end(), 'close');
  return heard;
}

test('messages arrive whole and in order, wherever the pipe cuts them', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.string({ unit: 'binary' })),
    fc.integer({ min: 1, max: 50 }),
    async (texts, size) => {
      const messages = texts.map((text) => ({ type: 'log', text }));
      const bytes = Buffer.from([...messages.slice(0, 3), messages.slice(3)].map(lineOf).join(''));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      expect(await read(chunks)).toEqual({ messages, garbage: [] });
    },
  );
  await fc.assert(property, { seed: 1 });
});

test.each(['hello', '', 'null', '[1]', '{"id":1}'])('the line %j ends the reading', async (line) => {
  const heard = await read([Buffer.from(`{"type":"pong"}\n${line}\n{"type":"pong"}\n`)]);
  expect(heard).toEqual({ messages: [{ type: 'pong' }], garbage: [line] });
});
