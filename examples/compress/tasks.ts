import { createHash } from 'node:crypto';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { defineTask, type Unit } from 'spotbatch/worker';

export default {
  compress: defineTask({
    // A dead worker's units run elsewhere once their lease has run out. The default is 10s.
    lease: '3s',

    async run({ item: file, params, index, fence }: Unit<string, { outDir: string }>) {
      const original = await readFile(file);
      const compressed = await promisify(brotliCompress)(original);

      // A unit can run twice, and be killed at any line. Renaming a finished file into place is safe against both.
      const output = join(params.outDir, `${index}.br`);
      await writeFile(`${output}.${fence}`, compressed);
      await rename(`${output}.${fence}`, output);

      return { output, sha256: createHash('sha256').update(original).digest('hex') };
    },
  }),
};
