// What the manual names must exist, and its reference pages must name all there is.
import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from '@spotbatch/testbed';
import { describe, expect, test } from 'vitest';
import { readJobFile } from '../../packages/cli/dist/files/job-file.js';
import { readScheduleFile } from '../../packages/cli/dist/files/schedule-file.js';
import { buildProgram } from '../../packages/cli/dist/main.js';
import { openApiDocument } from '../../packages/coordinator/dist/api/openapi.js';
import { ERROR_STATUS } from '../../packages/protocol/dist/errors.js';
import { jobFields, scheduleFields, submission } from '../../packages/protocol/dist/index.js';
import { blocksOf, inlineCodeOf, PAGES, ROOT, read } from './manual.ts';

const FLAG = /(?<![\w-])--[a-z][a-z-]*/g;
/** Those of npm, Docker and the chaos runs, and commander's own. */
const OTHER_FLAGS = ['--global', '--scale', '--without', '--help'];

const program = buildProgram();
const withDescendants = (command) => [command, ...command.commands.flatMap(withDescendants)];
const options = withDescendants(program).flatMap((command) => command.options);

/** Takes the words after `spotbatch`. */
function isRightCall(call: string): boolean {
  const [ownPart] = call.split(/ (?:--|[|>#]) /);
  let command = program;
  for (const word of ownPart.split(/\s+/)) {
    if (command.commands.length === 0 || !/^[a-z]/.test(word)) break;
    command = command.commands.find((child) => child.name() === word);
    if (!command) return false;
  }
  const flags = ['--help', ...command.options.map(({ long }) => long)];
  return (ownPart.match(FLAG) ?? []).every((flag) => flags.includes(flag));
}

const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .trim()
    .replaceAll(' ', '-');

describe.for(PAGES)('in %s', (page) => {
  const inline = inlineCodeOf(page);
  const blocks = blocksOf(page);

  test('every link leads somewhere', () => {
    const isBroken = ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(ROOT, target))) return true;
      return anchor && !(read(target).match(/^#+ .*/gm) ?? []).map(anchorOf).includes(anchor);
    };
    const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
    expect(links.filter(isBroken).map(([link]) => link)).toEqual([]);
  });

  test('every command and flag exists', () => {
    const lines = blocks
      .filter(({ language }) => /^(sh|console)$/.test(language))
      .flatMap(({ text }) => text.split('\n'));
    const calls = [...inline, ...lines].flatMap((code) => /(?:^|[$|] )spotbatch (.*)/s.exec(code)?.[1] ?? []);
    // The first line of a stored state is no call.
    expect(calls.filter((call) => call !== 'checkpoint 1' && !isRightCall(call))).toEqual([]);

    const known = [...OTHER_FLAGS, ...options.map(({ long }) => long)];
    const flags = inline.filter((code) => code.startsWith('--')).flatMap((code) => code.match(FLAG) ?? []);
    expect(flags.filter((flag) => !known.includes(flag))).toEqual([]);
  });

  test('every job and schedule is valid, and all JSON parses', async () => {
    for (const { language, text } of blocks) {
      if (language === 'json') expect(() => JSON.parse(text)).not.toThrow();
      if (language !== 'yaml') continue;
      const path = join(tempDir('sample'), 'sample.yaml');
      writeFileSync(path, text);
      if (/^name:/m.test(text)) await expect(readScheduleFile(path, {})).resolves.toHaveProperty('job');
      else expect(submission.safeParse(await readJobFile(path, {})).error).toBeUndefined();
    }
  });

  test('every route exists', () => {
    const routes = Object.keys(openApiDocument().paths).map(
      (path) => new RegExp(`^${path.replace(/{\w+}/g, '[^/]+')}$`),
    );
    const paths = read(page).match(/\/v1\/(?!openapi)[\w/-]+/g) ?? [];
    expect(paths.filter((path) => !routes.some((route) => route.test(path)))).toEqual([]);
  });
});

test.for([
  ['command', 'docs/cli.md', program.commands.map((command) => command.name())],
  ['setting', 'docs/cli.md', options.flatMap(({ envVar }) => envVar ?? [])],
  ['field of a job', 'docs/cli.md', Object.keys(jobFields)],
  ['field of a schedule', 'docs/schedules.md', Object.keys(scheduleFields)],
  ['error code', 'docs/sdk.md', Object.keys(ERROR_STATUS)],
])('every %s is in %s', ([, page, names]) => {
  const named = inlineCodeOf(page).map((code) => code.split(' ')[0]);
  expect(names.filter((name) => !named.includes(name))).toEqual([]);
});
