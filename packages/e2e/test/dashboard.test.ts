import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Spotbatch } from '@spotbatch/sdk';
import { until } from '@spotbatch/testbed';
import { beforeAll, describe, expect, test } from 'vitest';
import { System } from '../src/system.ts';
import { chromiumAvailable, shows, useBrowser } from './rig/browser.ts';
import { useRig } from './rig/rig.ts';

const MARKUP = '<img src=x onerror="window.ran=1"><b>bold</b>';
const ADMIN = 'the-admin-token-of-these-tests-0123456789';

const button = (page, name: string) => page.getByRole('button', { name, exact: true });
const figure = (page, name: string) => page.locator(`[data-figure="${name}"]`);
const panel = (page, name: string) => page.getByRole('region', { name, exact: true });
const stateOf = (page) => page.locator('h1 + [data-state]');
const listed = (page) => page.locator('tbody tr td:first-child p a').allInnerTexts();
const lists = (page, ids) => expect.poll(() => listed(page), { timeout: 30_000 }).toEqual(ids);

describe('its files', () => {
  const rig = useRig();

  test('need no token, come under a strict policy, and are all that is served', async () => {
    const { url } = rig.coordinator;
    const [first, second] = await Promise.all([fetch(url), fetch(url)]);
    const policy = first.headers.get('content-security-policy');
    expect(policy).toMatch(/default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|\*|https?:|data:/);
    expect(policy).not.toBe(second.headers.get('content-security-policy'));
    const [, script] = /src="\.(\/assets\/[^"]+\.js)"/.exec(await first.text());
    const { status, headers } = await fetch(url + script, { method: 'HEAD' });
    expect([status, headers.get('content-type')]).toEqual([200, 'text/javascript; charset=utf-8']);
    for (const name of ['none.js', '..%2Findex.html']) expect((await fetch(`${url}/assets/${name}`)).status).toBe(404);
  });
});

describe.skipIf(!chromiumAvailable())('in a browser', { timeout: 150_000 }, () => {
  const rig = useRig();
  const open = useBrowser();
  let admin: Spotbatch;
  beforeAll(async () => {
    await rig.coordinator.kill();
    rig.system.env.SPOTBATCH_ADMIN_TOKEN = ADMIN;
    admin = new Spotbatch({ url: (await rig.startCoordinator()).url, token: ADMIN });
  });

  async function visit(path: string, token = rig.system.token, options = {}) {
    const page = await open(`${rig.coordinator.url}/#token=${token}`, options);
    await page.getByRole('heading', { name: 'Jobs' }).waitFor();
    await page.goto(`${rig.coordinator.url}/#${path}`);
    return page;
  }

  test('a token signs in to the page that was asked for, a wrong one does not, and signing out forgets it', async () => {
    const page = await open(`${rig.coordinator.url}/#/fleet`);
    const signIn = async (token) => {
      await page.getByLabel('Token', { exact: true }).fill(token);
      await button(page, 'Sign in').click();
    };
    await signIn('wrong');
    await shows(page.locator('main'), 'This token is not valid');
    await signIn(rig.system.token);
    await shows(page.locator('main'), 'No live workers');
    await page.reload();
    await button(page, 'Sign out').click();
    await button(page, 'Sign in').waitFor();
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(rig.system.token);
  });

  test('the link that `dev` prints signs in, and leaves no token in the address', async ({ onTestFinished }) => {
    const system = new System({ SPOTBATCH_TOKEN: undefined });
    const dev = system.launch(['dev', '--port', '0']);
    onTestFinished(async () => void (await dev.stop()));
    const [, link] = await dev.printed(/Dashboard: (\S+#token=\w+)/);
    const page = await open(link);
    await shows(page.locator('main'), 'No jobs yet');
    expect(page.url()).toBe(link.replace(/#.*/, '#/jobs'));
    await page.goto(link);
    await shows(page.locator('main'), 'No jobs yet');
    expect(page.url()).toBe(link.replace(/#.*/, '#/jobs'));
  });

  test('a job is followed through a killed worker, a failure and a retry', async () => {
    const first = await rig.worker(2);
    const job = await rig.submit({ task: 'saving', completions: 3, width: 2, retryBudget: 1 }, { 0: 'succeed' });
    const page = await visit('/jobs');
    await page.getByRole('link', { name: job.id, exact: true }).click();
    await page.getByLabel('Unit 0: succeeded').waitFor();
    await page.getByLabel('Unit 2: running').waitFor();
    await job.started(3);

    await first.kill();
    await shows(figure(page, 'Lost attempts'), /\n2\n/);
    await shows(page.locator('main'), 'No live worker has the task');
    await rig.worker(2);
    await shows(figure(page, 'Running'), /\n2\n/);
    await panel(page, 'Width over time').locator('.recharts-reference-line').waitFor({ state: 'attached' });
    await shows(panel(page, 'Checkpoint cost by interval'), /every .* of runtime/);

    await job.started(5);
    job.order({ 1: 'fail' });
    await shows(stateOf(page), 'failed');
    await shows(panel(page, 'Failures by cause'), /1×\s+Error: Unit .* was told to fail/);
    job.order({ 1: 'succeed', 2: 'succeed' });
    await button(page, 'Retry').click();
    await page.getByLabel('Retry budget', { exact: true }).fill('7');
    await button(page, 'Retry the job').click();
    await shows(stateOf(page), 'finished');
    await job.ends({ state: 'finished', generation: 2, retryBudget: 7 });

    await page.getByLabel('Unit 1: succeeded').click();
    const attempts = panel(page, 'Attempts');
    await shows(attempts.locator('tbody'), /1\s+lost[\s\S]*2\s+failed[\s\S]*3\s+succeeded/);
    expect(await attempts.locator('.lane').count()).toBe(2);
    expect(await attempts.locator('.lane .hatched').count()).toBe(2);
    expect(await attempts.locator('.lane [title^="Checkpoint at"]').count()).toBe(3);
    await shows(panel(page, 'Kept checkpoints'), "from before the unit's end");
  });

  test('a gap is listed with its cause, and its button backfills it', async ({ onTestFinished }) => {
    const scheduler = await rig.system.scheduler();
    onTestFinished(async () => void (await scheduler.kill()));
    await rig.worker(1);
    // One trigger, which stays the only one: its run fails, and so leaves a gap.
    const time = new Date(Math.ceil(Date.now() / 1000) * 1000 + 3000).toISOString();
    const mended = join(rig.system.dir, 'mended');
    const job = { task: 'needsFile', params: { path: mended }, retryBudget: 1 };
    await rig.client.schedules.apply({ name: 'nightly', every: '1d', startAt: time, reason: MARKUP, job });
    const page = await visit('/schedules');
    await shows(page.getByRole('row', { name: 'nightly' }), '1 gap');
    await page.getByTitle(/: failed$/).waitFor();
    await page.getByRole('link', { name: 'nightly', exact: true }).click();
    await shows(panel(page, 'Open gaps'), '1 period: its run failed');
    await shows(page.locator('main'), MARKUP);

    writeFileSync(mended, '');
    await button(page, 'Backfill').click();
    await button(page, 'Run 1 period').click();
    await shows(panel(page, 'Open gaps'), 'No open gaps');
    await until(async () =>
      expect((await rig.client.schedules.get('nightly')).backfill).toMatchObject({ finished: 1 }),
    );
    expect((await rig.client.list({ schedule: 'nightly' })).items[0]).toMatchObject({
      state: 'finished',
      period: { end: time },
    });
  });

  test('pause, width, cancel and drain reach the job and the worker', async () => {
    const worker = await rig.worker(3);
    const job = await rig.submit({ completions: 20_000, width: 1 });
    const page = await visit(`/jobs/default/${job.id}`);
    await button(page, 'Width').click();
    await page.getByLabel('Units at once').fill('3');
    await button(page, 'Set the width').click();
    await job.reaches({ width: 3, running: 3 });
    await page.getByLabel('Units 0 to 19: 3 running, 17 pending').click();
    await page.getByLabel('Unit 19: pending').waitFor();
    await button(page, 'Pause').click();
    await job.reaches({ state: 'paused' });
    await button(page, 'Resume').click();
    await job.reaches({ state: 'running' });
    await button(page, 'Cancel').click();
    await button(page, 'Cancel the job').click();
    await job.ends({ state: 'cancelled' });

    const fleet = await visit('/fleet', ADMIN);
    await fleet
      .getByRole('row', { name: `process ${worker.pid}` })
      .getByRole('button', { name: 'Drain' })
      .click();
    await button(fleet, 'Drain the worker').click();
    expect((await worker.exited).code).toBe(0);
  });

  test('search and filters live in the address, and an action applies to all that they match', async () => {
    for (const id of ['apple-1', 'apple-2', 'pear-1']) await rig.client.submit({ id, task: 'fruit' });
    await rig.client.pause('apple-2');
    const page = await visit('/jobs?task=fruit');
    await lists(page, ['pear-1', 'apple-2', 'apple-1']);
    await page.getByLabel('Search').fill('app');
    await lists(page, ['apple-2', 'apple-1']);
    await page.locator('label', { hasText: 'paused' }).click();
    await lists(page, ['apple-2']);
    expect(page.url()).toMatch(/#\/jobs\?task=fruit&search=app&state=paused$/);
    await page.goBack();
    await page.reload();
    await button(page, 'Cancel 2').click();
    await button(page, 'Cancel 2 jobs').click();
    await button(page, 'Retry 2').waitFor();
    expect((await rig.client.list({ task: 'fruit' })).items.map(({ state }) => state)).toEqual([
      'running',
      'cancelled',
      'cancelled',
    ]);
  });

  test('markup in an item, a label and an error shows as text, and a narrow screen holds it', async () => {
    await rig.worker(1);
    const job = await rig.submit({ items: [MARKUP], labels: { note: MARKUP } }, { '*': 'refuseWithItem' });
    await job.ends({ state: 'failed' });
    const page = await visit('/jobs', undefined, { viewport: { width: 360, height: 700 } });
    const places = {
      '/jobs': ['main'],
      [`/jobs/default/${job.id}`]: [
        'main',
        'section[aria-label="Failures by cause"]',
        'section[aria-label^="Units that"]',
      ],
      [`/jobs/default/${job.id}/units/0`]: ['section[aria-label=Input]', 'section[aria-label=Error]', 'tbody'],
    };
    for (const [path, selectors] of Object.entries(places)) {
      await page.goto(`${rig.coordinator.url}/#${path}`);
      for (const selector of selectors) await shows(page.locator(selector), MARKUP);
      expect(await page.locator('main img, main b').count()).toBe(0);
      expect(await page.evaluate(() => [window.ran, document.documentElement.scrollWidth])).toEqual([undefined, 360]);
    }
  });

  test('a viewer sees its own team and no action, the admin sees all teams, and revoking signs out', async () => {
    await admin.teams.set('billing');
    const { token, id } = await admin.teams.createToken('billing', { name: 'wall', role: 'viewer' });
    await rig.client.submit({ id: 'twin', task: 'other' });
    await new Spotbatch({ url: admin.url, token: ADMIN, team: 'billing' }).submit({
      id: 'twin',
      task: 'billing/close',
    });

    const viewer = await visit('/jobs?search=twin', token);
    await lists(viewer, ['twin']);
    expect(await viewer.locator('main button').count()).toBe(0);
    await viewer.getByRole('link', { name: 'twin' }).click();
    await shows(viewer.locator('main'), /billing\/close[\s\S]*Width over time/);
    expect(await viewer.locator('main button').count()).toBe(0);

    const page = await visit('/jobs?search=twin', ADMIN);
    await lists(page, ['twin', 'twin']);
    await page.getByRole('row', { name: 'billing' }).getByRole('link', { name: 'twin' }).click();
    await button(page, 'Pause').click();
    await shows(stateOf(viewer), 'paused');
    expect((await rig.client.get('twin')).state).toBe('running');

    await admin.teams.revokeToken('billing', id);
    await shows(viewer.locator('main'), 'It may have been revoked');
  });

  test('an outage is announced over what was last seen, and the page recovers by itself', async () => {
    const job = await rig.submit();
    const page = await visit('/jobs/default/no-such-job');
    await shows(page.getByRole('alert'), 'There is no job "no-such-job"');
    // The error stays in sight while the page asks again.
    await new Promise((asked) => page.route('**/v1/jobs/no-such-job', asked));
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    expect(await page.getByRole('alert').count()).toBe(1);
    await page.goto(`${rig.coordinator.url}/#/jobs/default/${job.id}`);
    await shows(stateOf(page), 'running');
    await rig.coordinator.kill();
    await shows(page.locator('main'), /does not answer[\s\S]*This page is as of[\s\S]*Succeeded/);
    await rig.startCoordinator({ args: ['--port', new URL(rig.coordinator.url).port] });
    await rig.client.cancel(job.id);
    await shows(stateOf(page), 'cancelled');
    await page.getByText('This page is as of').waitFor({ state: 'detached' });
  });
});
