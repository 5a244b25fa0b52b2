import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { onTestFinished } from 'vitest';

function stepOf({ method, url, headers }): string {
  if (headers['x-amz-copy-source']) return 'copy';
  if (method === 'PUT') return url.includes('.committed') ? 'mark' : 'upload';
  return method === 'POST' && url.includes('delete') ? 'delete' : 'other';
}

/** Stands between a worker and S3, and can hold a publish at one of its requests. */
export async function startGate(s3) {
  const passed: string[] = [];
  let trap: { step: string; skip: number; spring(open: () => void): void } | undefined;

  const server = createServer(async (incoming, outgoing) => {
    const step = stepOf(incoming as never);
    if (trap?.step === step && trap.skip-- === 0) await new Promise<void>(trap.spring);
    const { method, url: path, headers } = incoming;
    const onward = request({ host: '127.0.0.1', port: s3.port, method, path, headers }, (answer) => {
      passed.push(step);
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(onward).on('error', () => outgoing.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  return {
    env: { AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${server.address().port}` },
    /** How many requests of a kind S3 has answered. */
    count: (step: string) => passed.filter((other) => other === step).length,
    /** Resolves when such a request has come, after `skip` others, with the function that lets it through. */
    hold: (step: 'upload' | 'copy' | 'mark' | 'delete', skip = 0) =>
      new Promise<() => void>((spring) => {
        trap = { step, skip, spring };
      }),
  };
}
