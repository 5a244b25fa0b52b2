// The quick tests: every test file of a package, except the package e2e and the files named *.slow.test.ts.
// They run from source, so they need no build. `npm test` runs them too, once, with the rest.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { defineConfig } from 'vitest/config';
import { SHARED_SETTINGS } from './vitest.config.js';

const PACKAGES = join(import.meta.dirname, 'packages');

/** The source file behind each name that a package exports, such as `@spotbatch/protocol/json`. */
const SOURCES = new Map(
  readdirSync(PACKAGES).flatMap((folder) => {
    const manifest = join(PACKAGES, folder, 'package.json');
    if (!existsSync(manifest)) return [];
    const { name, exports } = JSON.parse(readFileSync(manifest, 'utf8'));
    return Object.entries(exports).map(([subpath, built]) => [
      posix.join(name, subpath),
      join(PACKAGES, folder, built.replace(/^\.\/dist\/(.*)\.js$/, 'src/$1.ts')),
    ]);
  }),
);

const fromSource = {
  name: 'from-source',
  enforce: 'pre',
  resolveId(specifier, importer) {
    // Without this refusal the import would work in a checkout that was built, and fail in a fresh clone.
    if (/^\.\.\/(.*\/)?dist\//.test(specifier) && !importer.includes('node_modules')) {
      this.error(`${importer} imports the built file ${specifier}. Import from src, or name the test *.slow.test.ts.`);
    }
    return SOURCES.get(specifier);
  },
};

export default defineConfig({
  plugins: [fromSource],
  test: {
    ...SHARED_SETTINGS,
    include: ['packages/*/test/**/*.test.ts'],
    exclude: ['packages/e2e/**', '**/*.slow.test.ts'],
  },
});
