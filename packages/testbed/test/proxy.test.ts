import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { startProxy, until } from '@spotbatch/testbed';
import { expect, onTestFinished, test } from 'vitest';

async function echoBehindProxy() {
  const server = { heard: '' };
  const echo = createServer((socket) => {
    socket.on('data', (chunk) => (server.heard += chunk.toString('latin1')));
    socket.on('error', () => {}).pipe(socket);
  });
  await once(echo.listen(0, '127.0.0.1'), 'listening');
  const proxy = await startProxy(`tcp://127.0.0.1:${echo.address().port}`);
  onTestFinished(() => proxy.stop().then(() => void echo.close()));
  const dial = (text: string) => {
    const client = { heard: '', socket: connect(proxy.port, '127.0.0.1').on('error', () => {}) };
    client.socket.on('data', (chunk) => (client.heard += chunk)).write(text);
    return client;
  };
  return { server, proxy, dial };
}

test('latency delays replies, and keeps them whole and in order', async () => {
  const { proxy, dial } = await echoBehindProxy();
  proxy.addLatency(50);
  const text = randomBytes(1_000_000).toString('hex');
  const began = performance.now();
  const client = dial(text);
  await until(() => client.heard.length === text.length);
  expect(performance.now() - began).toBeGreaterThanOrEqual(50);
  expect(client.heard === text).toBe(true);
});

test('a cut ends old and new connections until it is restored', async () => {
  const { server, proxy, dial } = await echoBehindProxy();
  const before = dial('a');
  await until(() => before.heard);
  proxy.cut();
  const during = dial('b');
  await until(() => before.socket.closed && during.socket.closed);
  proxy.restore();
  const after = dial('c');
  await until(() => after.heard);
  expect(server.heard).toBe('ac');
});

test('a stall passes exactly the given bytes, and the rest once restored', async () => {
  const { proxy, dial } = await echoBehindProxy();
  proxy.stallAfter(3);
  const client = dial('abcdef');
  expect(await until(() => client.heard)).toBe('abc');
  proxy.restore();
  await until(() => client.heard === 'abcdef');
});

test('a black hole holds requests', async () => {
  const { server, proxy, dial } = await echoBehindProxy();
  proxy.blackHole();
  const client = dial('a');
  await until(() => proxy.connections === 1);
  expect(server.heard).toBe('');
  proxy.restore();
  expect(await until(() => client.heard)).toBe('a');
});

test('a request whose reply is dropped still arrives', async () => {
  const { server, proxy, dial } = await echoBehindProxy();
  proxy.dropReplies();
  const client = dial('abc');
  await until(() => proxy.dropped === 3);
  proxy.restore();
  await until(() => client.socket.closed);
  expect([server.heard, client.heard]).toEqual(['abc', '']);
});
