import { fileURLToPath } from 'node:url';
import { SpotbatchError } from '@spotbatch/protocol';
import { DirectoryStore } from './directory.ts';
import { S3Store } from './s3.ts';
import type { Store, StoreOptions } from './store.ts';

function refuse(url: string, why: string): never {
  const shown = url.replace(/\/\/.*@/s, '//***@').replace(/\?.*/s, '?***');
  throw new SpotbatchError(
    'bad_setting',
    `The checkpoint store ${JSON.stringify(shown)} ${why}. Set SPOTBATCH_CHECKPOINTS to s3://bucket/prefix or file:///absolute/directory.`,
  );
}

/** Opens `s3://bucket/prefix` or `file:///directory`. Nothing is loaded or contacted until the first call. */
export function openStore(url: string, options: StoreOptions = {}): Store {
  if (/[?#]/.test(url)) refuse(url, 'takes no ? or #; an endpoint goes in AWS_ENDPOINT_URL_S3');
  if (url.startsWith('file:///')) {
    try {
      return new DirectoryStore(fileURLToPath(url));
    } catch {
      refuse(url, 'is not a valid file URL');
    }
  }
  // As in AWS's own tools, the prefix is literal text with no percent escapes.
  const [, bucket, path = ''] = /^s3:\/\/([^/]*)(?:\/(.*))?$/.exec(url) ?? [];
  if (bucket === undefined) refuse(url, 'is not a URL of a known kind');
  if (bucket.includes('@')) refuse(url, 'must not hold keys; they go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY');
  if (!/^\w[\w.-]+\w$/.test(bucket)) refuse(url, 'does not name a bucket; an endpoint goes in AWS_ENDPOINT_URL_S3');
  const folders = path.split('/').filter(Boolean);
  if (folders.some((folder) => /^\.\.?$|^\s|\s$/.test(folder)))
    refuse(url, 'has . or .. or a stray space in its prefix');
  return new S3Store(bucket, folders.map((folder) => `${folder}/`).join(''), options);
}
