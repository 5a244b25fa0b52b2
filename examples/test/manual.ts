import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from '@spotbatch/testbed';

export const ROOT = join(import.meta.dirname, '../..');
export const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);
const BLOCK = /^```(\w*)\n(.*?)^```/gms;

export const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');

/** A page's blocks of code. `file` is the name that a block gives itself in its first line, as in `# job.yaml`. */
export const blocksOf = (page: string) =>
  [...read(page).matchAll(BLOCK)].map(([, language, text]) => ({
    language,
    text,
    file: /^(?:#|\/\/) ([\w.]+\.\w+)[,\n]/.exec(text)?.[1],
  }));

export const inlineCodeOf = (page: string) =>
  [
    ...read(page)
      .replace(BLOCK, '')
      .matchAll(/`([^`]+)`/g),
  ].map(([, code]) => code);

export function writeFilesOf(page: string, folder: string): void {
  for (const { file, text } of blocksOf(page)) if (file) writeFileSync(join(folder, file), text);
}

/** A folder with what a reader of the manual has installed. */
export function newProject(): string {
  const folder = tempDir('manual');
  const installed = {
    '.bin/spotbatch': 'packages/cli/bin/spotbatch.js',
    spotbatch: 'packages/cli',
    '@spotbatch/sdk': 'packages/sdk',
    zod: 'packages/cli/node_modules/zod',
    '@types/node': 'node_modules/@types/node',
  };
  for (const [name, source] of Object.entries(installed)) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, source), link);
  }
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  return folder;
}
