import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { freePort, startProcess } from '@spotbatch/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { blocksOf, newProject, PAGES, ROOT, writeFilesOf } from './manual.ts';

/** Someone who follows pages in one folder. */
function newReader() {
  const cwd = newProject();
  const env = { PATH: [join(cwd, 'node_modules/.bin'), process.env.PATH].join(delimiter) };

  async function run(command: string, ...args: string[]) {
    const process = startProcess(command, args, { cwd, env });
    expect((await process.exited).code, process.output).toBe(0);
    return process.stdout;
  }

  /** Saves the page's files, runs its commands and scripts in order, and gives what they printed. */
  async function follow(page: string, skipped = /^npm /) {
    writeFilesOf(page, cwd);
    let output = '';
    for (const { language, text } of blocksOf(page).filter(({ text }) => !skipped.test(text))) {
      if (language === 'sh') output += await run('sh', '-ec', text);
      if (language === 'js') output += await run(process.execPath, '--input-type=module', '-e', text);
    }
    return output;
  }

  async function startDev(tasksPage: string) {
    writeFilesOf(tasksPage, cwd);
    const port = await freePort();
    Object.assign(env, { SPOTBATCH_URL: `http://127.0.0.1:${port}`, SPOTBATCH_ADMIN_TOKEN: crypto.randomUUID() });
    const dev = startProcess('spotbatch', ['dev', 'tasks.ts', '--port', String(port)], { cwd, env });
    onTestFinished(async () => void (await dev.stop()));
    await dev.printed(/spotbatch is ready/);
    const { token } = JSON.parse(readFileSync(join(cwd, '.spotbatch/secrets.json'), 'utf8'));
    Object.assign(env, { SPOTBATCH_TOKEN: token });
  }

  return { cwd, run, follow, startDev };
}

test("the README's samples and commands run as written", async () => {
  const reader = newReader();
  expect((await reader.follow('README.md')).match(/"result":3\.1[345]/g)).toHaveLength(8);
  expect(readdirSync(reader.cwd)).toEqual(expect.arrayContaining(['job.yaml.gz', 'tasks.ts.gz']));
});

test('so do those on writing and testing tasks', async () => {
  const reader = newReader();
  expect(await reader.follow('docs/tasks.md')).toContain('2 of 2');
  expect(await reader.follow('docs/testing.md')).toMatch(/pass 2/);
});

test('so do those on the SDK and teams', async () => {
  const reader = newReader();
  await reader.startDev('docs/tasks.md');
  expect((await reader.follow('docs/sdk.md')).match(/sha256/g)).toHaveLength(2);
  expect(await reader.follow('docs/teams.md', /^spotbatch coordinator/)).toMatch(/billing .* createToken/);
});

test('so do those on schedules', async () => {
  const reader = newReader();
  await reader.startDev('docs/schedules.md');
  expect(await reader.follow('docs/schedules.md')).toContain('3 of 3 periods finished');
});

test('every sample in TypeScript or JavaScript type-checks', async () => {
  const { cwd, run } = newReader();
  for (const page of PAGES) {
    const folder = join(cwd, page.replace('/', '-'));
    mkdirSync(folder);
    // A sample may import the task file from the page on tasks.
    writeFilesOf('docs/tasks.md', folder);
    for (const [at, { language, text }] of blocksOf(page).entries()) {
      if (/^[jt]s$/.test(language)) writeFileSync(join(folder, `block-${at + 1}.${language}`), text);
    }
  }
  const compilerOptions = { noEmit: true, declaration: false, rootDir: '.', checkJs: true, noImplicitAny: false };
  const config = { extends: join(ROOT, 'tsconfig.base.json'), compilerOptions, include: ['*.md/*'] };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify(config));
  expect(await run(join(ROOT, 'node_modules/.bin/tsc'))).toBe('');
});
