import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { startProcess, tempDir } from '@spotbatch/testbed';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');
const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);
const read = (page) => readFileSync(join(ROOT, page), 'utf8');

test("the README's samples and commands run as written", async () => {
  const cwd = tempDir('readme');
  mkdirSync(join(cwd, 'bin'));
  symlinkSync(join(ROOT, 'packages/cli/bin/spotbatch.js'), join(cwd, 'bin/spotbatch'));
  const env = { PATH: [join(cwd, 'bin'), process.env.PATH].join(delimiter) };
  let output = '';
  for (const [, language, text] of read('README.md').matchAll(/^```(\w+)\n(.*?)^```/gms)) {
    if (language !== 'sh') writeFileSync(join(cwd, /\S+$/m.exec(text)[0]), text);
    else if (!text.startsWith('npm')) {
      const shell = startProcess('sh', ['-ec', text], { cwd, env });
      expect((await shell.exited).code, shell.output).toBe(0);
      output += shell.stdout;
    }
  }
  expect(output.match(/"result":3\.1[345]/g)).toHaveLength(8);
  expect(readdirSync(cwd)).toEqual(expect.arrayContaining(['job.yaml.gz', 'tasks.ts.gz']));
});

test.for(PAGES)('every link in %s leads somewhere', (page) => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .trim()
      .replaceAll(' ', '-');
  const isBroken = ([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return (
      anchor &&
      !read(target)
        .match(/^#+ .*/gm)
        .map(anchorOf)
        .includes(anchor)
    );
  };
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
  expect(links.filter(isBroken).map(([link]) => link)).toEqual([]);
});
