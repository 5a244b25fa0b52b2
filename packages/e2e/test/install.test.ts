import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { s3Available, startRedis, startS3, tempDir } from '@spotbatch/testbed';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { System } from '../src/system.ts';
import { Project, ROOT } from './installed/user.ts';

const INSTALL_MS = 600_000;
const SPOTBATCH = 'node_modules/.bin/spotbatch';
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const { version } = manifestOf(ROOT);

const release = tempDir('release');
beforeAll(() => new Project().run(['node', join(ROOT, 'scripts/pack/main.js'), release]), INSTALL_MS);

/** A repository of the checkout as it stands, committed or not. */
async function gitUrl() {
  const repository = new Project();
  const git = ['git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgsign=false'];
  await repository.run([...git, 'init']);
  await repository.run([...git, `--work-tree=${ROOT}`, 'add', '--all']);
  await repository.run([...git, 'commit', '--no-verify', '--message', 'All']);
  return `git+file://${repository.dir}`;
}

test('the root describes the same package as packages/cli', () => {
  const { name, description, bin, exports } = manifestOf(join(ROOT, 'packages/cli'));
  const moved = (paths) => Object.fromEntries(Object.entries(paths).map(([key, to]) => [key, `./${join('dist', to)}`]));
  expect(manifestOf(ROOT)).toMatchObject({ name, description, exports: moved(exports) });
  expect(manifestOf(ROOT).bin).toEqual({ spotbatch: join('dist', bin.spotbatch) });
  for (const folder of ['cli', 'sdk']) expect(manifestOf(join(ROOT, 'packages', folder)).version).toBe(version);
});

describe.for([
  ['the tarball, with no network', () => ['--offline', join(release, `spotbatch-${version}.tgz`)]],
  ['a git URL', async () => [await gitUrl()]],
])('spotbatch, installed from %s', ([from, source]) => {
  const project = new Project();
  const spotbatch = (...args) => project.run([SPOTBATCH, ...args]);
  beforeAll(async () => {
    await project.run(['npm', 'install', ...(await source())]);
    copyFileSync(join(import.meta.dirname, 'installed/tasks.ts'), join(project.dir, 'tasks.ts'));
  }, INSTALL_MS);

  test('runs a TypeScript task that saves, and a program, and serves the dashboard', async () => {
    expect(await spotbatch('--version')).toBe(`${version}\n`);
    const dev = project.start([SPOTBATCH, 'dev', 'tasks.ts', '--port', '0']);
    onTestFinished(() => dev.stop());
    const [, url] = await dev.printed(/is ready at (\S+)/);
    for (const [task, result] of Object.entries({ square: { square: 49 }, echo: expect.stringContaining('got 7') })) {
      project.write('job.yaml', `{ id: ${task}, task: ${task}, items: [7] }`);
      await spotbatch('submit', 'job.yaml', '--wait');
      expect(await spotbatch('results', task, '--json').then(JSON.parse)).toMatchObject({ result });
    }

    const page = await (await fetch(url)).text();
    const assets = [...page.matchAll(/assets\/[^"]+/g)].map(([path]) => path);
    expect(assets).toContainEqual(expect.stringMatching(/\.js$/));
    for (const path of assets) expect((await fetch(`${url}/${path}`)).status, path).toBe(200);
  });

  // Both hold the same files, and SeaweedFS is slow to start.
  test.runIf(from.includes('tarball') && s3Available())('saves to S3', async () => {
    const s3 = await startS3();
    onTestFinished(() => s3.stop());
    project.write('job.yaml', '{ id: saved, task: square, items: [7] }');
    await project.run(
      [SPOTBATCH, 'run', 'job.yaml', '--tasks', 'tasks.ts', '--dir', 's3', '--checkpoints', s3.url],
      s3.env,
    );
    const listed = await project.run([SPOTBATCH, 'checkpoints', 'list', 'saved', '--dir', 's3', '--json'], s3.env);
    expect(listed).toContain('jobs/default/saved/');
  });

  test('has the testing kit, and types', async () => {
    project.write(
      'check.ts',
      `import { readCheckpoint } from 'spotbatch/checkpoints';
       import { runUnit } from 'spotbatch/testing';
       import tasks from './tasks.js';
       const { result } = await runUnit(tasks.square, { item: 3 });
       const square: number | undefined = result?.square;
       console.log(square, typeof readCheckpoint);
       // @ts-expect-error: the item is a number
       export const wrong = () => runUnit(tasks.square, { item: 'three' });`,
    );
    const nodeTypes = { types: ['node'], typeRoots: [join(ROOT, 'node_modules/@types')] };
    await project.checkTypes(['check.ts'], { ...nodeTypes, noEmit: false, outDir: 'built' });
    expect(await project.run(['node', 'built/check.js'])).toBe('9 function\n');
  });

  test('holds the versions of the lockfile, so nothing that needs a later Node', () => {
    const dist = join(project.dir, 'node_modules/spotbatch/dist');
    const lockfile = readFileSync(join(ROOT, 'pnpm-lock.yaml'), 'utf8');
    const held = readdirSync(dist, { recursive: true })
      .filter((path) => /node_modules\/(@[^/]+\/)?[^/@]+$/.test(path) && !/@spotbatch\/\w+$/.test(path))
      .map((path) => manifestOf(join(dist, path)));
    expect(held.map(({ name }) => name)).toContain('@aws-sdk/client-s3');
    for (const { name, version, engines } of held) {
      expect(lockfile.includes(`${name}@${version}`), name).toBe(true);
      expect(Number(/\d+/.exec(engines?.node ?? '0') ?? 0), name).toBeLessThanOrEqual(20);
    }
  });
});

test('a global install from a git URL, which npm would leave broken, is refused with a remedy', async () => {
  const install = new Project().start(['npm', 'install', '--global', '--prefix', 'global', await gitUrl()]);
  expect((await install.exited).code).not.toBe(0);
  expect(install.output).toContain('Run `npm pack URL`');
});

describe('the SDK, installed from its tarball', () => {
  const project = new Project();
  beforeAll(() => project.run(['npm', 'install', join(release, `spotbatch-sdk-${version}.tgz`)]), INSTALL_MS);

  test('works from ESM and from CommonJS, with types', async () => {
    const redis = await startRedis();
    const system = new System({ SPOTBATCH_REDIS_URL: redis.url });
    onTestFinished(() => Promise.all([system.stop(), redis.kill()]));
    const { url } = await system.coordinator();
    const source = `import { Spotbatch, SpotbatchError } from '@spotbatch/sdk';
      const client = new Spotbatch<{ resize: { item: string } }>();
      client.submit({ task: 'resize', items: ['a', 'b'], width: 2 }).then(async (job) => {
        const error = await client.get('absent').catch((thrown: unknown) => thrown);
        console.log(job.completions.toFixed(), error instanceof SpotbatchError && error.code);
        // @ts-expect-error: a status has no such field
        job.colour;
      });
      // @ts-expect-error: the items are text
      export const wrong = () => client.submit({ task: 'resize', items: [1] });`;
    for (const name of ['use.mts', 'use.cts']) project.write(name, source);
    await project.checkTypes(['use.mts'], { module: 'preserve' });
    // Under node16 a CommonJS file cannot have the types of an ES module.
    await project.checkTypes(['use.mts', 'use.cts'], { module: 'node16', noEmit: false });

    const env = { SPOTBATCH_URL: url, SPOTBATCH_TOKEN: system.token };
    for (const args of [['use.mjs'], ['use.cjs'], ['--no-experimental-require-module', 'use.cjs']]) {
      expect(await project.run(['node', ...args], env)).toBe('2 not_found\n');
    }
  });

  test('is one copy, however it is loaded', async () => {
    const same =
      "import('@spotbatch/sdk').then((sdk) => console.log(sdk.Spotbatch === require('@spotbatch/sdk').Spotbatch))";
    expect(await project.run(['node', '--input-type=commonjs', '--eval', same])).toBe('true\n');
  });

  test('brings neither Redis nor AWS code', () => {
    const { packages } = JSON.parse(readFileSync(join(project.dir, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages)).toEqual(['', 'node_modules/@spotbatch/sdk', 'node_modules/zod']);
    for (const format of ['esm', 'cjs']) {
      const code = readFileSync(join(project.dir, 'node_modules/@spotbatch/sdk', format, 'index.js'), 'utf8');
      expect(code).toContain('Spotbatch');
      expect(code).not.toMatch(/ioredis|bullmq|aws-sdk|smithy|^import |\brequire\(/m);
    }
  });
});
