import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

test('the SDK bundles for a browser, with neither Redis nor AWS', async () => {
  const entryPoints = [join(import.meta.dirname, '../dist/index.js')];
  const { metafile } = await build({ entryPoints, bundle: true, write: false, metafile: true, platform: 'browser' });
  expect(Object.keys(metafile.inputs).filter((path) => /redis|bullmq|aws|zod/.test(path))).toEqual([]);
});
