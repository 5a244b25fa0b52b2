// Answers that S3 gives and SeaweedFS cannot be made to.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { openStore, probeStore } from '@spotbatch/checkpoint';
import { expect, onTestFinished, test } from 'vitest';
import { readWhole } from '../src/stores/store.ts';

const error = (code) => `<Error><Code>${code}</Code><Message>as scripted</Message></Error>`;
const BEGUN = '<InitiateMultipartUploadResult><UploadId>U</UploadId></InitiateMultipartUploadResult>';

/** `answer` gives a status, a body and headers. */
async function scripted(answer, options = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    await once(request.resume(), 'end');
    requests.push(request);
    const [status, body = '', headers = {}] = answer(request, requests.length);
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const env = {
    AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${server.address().port}`,
    AWS_ACCESS_KEY_ID: 'id',
    AWS_SECRET_ACCESS_KEY: 'secret',
  };
  return { requests, store: openStore('s3://bucket/é +', { env, ...options }) };
}

test('a copy that fails or is cut short inside a 200 is tried again', async () => {
  const bodies = [error('InternalError'), '  ', '<CopyObjectResult><ETag>"e"</ETag></CopyObjectResult>'];
  const { store, requests } = await scripted((_, count) => [200, bodies[count - 1]]);
  await store.copy({ key: 'a@b', size: 1 }, 'c');
  expect(requests.map(({ headers }) => headers['x-amz-copy-source'])).toEqual(
    Array(3).fill('bucket/%C3%A9%20%2B/a%40b'),
  );
});

test('a completion that fails inside a 200 fails the upload', async () => {
  const { store } = await scripted(
    ({ method, url }) => {
      if (method !== 'POST') return [200, '', { etag: '"e"' }];
      return [200, url.includes('uploads') ? BEGUN : error('InternalError')];
    },
    { partBytes: 2 },
  );
  await expect(store.put('a', Buffer.alloc(3))).rejects.toMatchObject({ fault: 'unreachable' });
});

test('a delete that is refused inside a 200 names the permission', async () => {
  const { store } = await scripted(() => [200, `<DeleteResult>${error('AccessDenied')}</DeleteResult>`]);
  await expect(store.delete(['a'])).rejects.toMatchObject({
    fault: 'forbidden',
    message: expect.stringContaining('s3:DeleteObject'),
  });
});

test.each([
  ['403, as for a missing key without s3:ListBucket', [403, error('AccessDenied')], 'forbidden'],
  ["a proxy's bare 404", [404, 'Not Found'], 'misconfigured'],
  ['throttling', [503, error('SlowDown')], 'unreachable'],
  ["a gateway's page", [502, '<html><body>Bad Gateway</html>'], 'unreachable'],
  ['a range that is too short', [206, 'ab', { 'content-range': 'bytes 0-1/5' }], 'unreachable'],
])('%s does not prove an object missing or damaged', async (_, answer, fault) => {
  const { store } = await scripted(() => answer);
  await expect(readWhole(store, 'a')).rejects.toMatchObject({ fault, consequence: 'hand_back' });
});

test('the probe names each permission that is lacking', async () => {
  const { store } = await scripted((_, count) =>
    count === 1 ? [200, '', { etag: '"e"' }] : [403, error('AccessDenied')],
  );
  const remedies = (await probeStore(store)).map(({ problem }) => problem && /Allow (s3:\w+)/.exec(problem)[1]);
  expect(remedies).toEqual([
    null,
    's3:GetObject',
    's3:GetObject',
    's3:ListBucket',
    's3:ListBucketMultipartUploads',
    's3:DeleteObject',
  ]);
});
