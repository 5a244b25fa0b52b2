import { findProgram } from '@spotbatch/testbed';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const MISSING = 'Chromium is not on PATH. `node scripts/main.js provide chromium` installs it.';
const PATIENCE_MS = 30_000;

const findChromium = () => findProgram('chromium', 'chromium-browser', 'google-chrome');

/** For `describe.skipIf(!chromiumAvailable())`. In CI a missing Chromium is an error, never a skip. */
export function chromiumAvailable(): boolean {
  if (findChromium()) return true;
  if (process.env.CI) throw new Error(MISSING);
  process.stderr.write(`\n*** SKIPPING THE TESTS OF THE DASHBOARD. ${MISSING} ***\n\n`);
  return false;
}

const launchChromium = () =>
  chromium.launch({
    executablePath: findChromium(),
    args: [
      ...['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
      // No name resolves, so neither the page nor the browser can leave loopback.
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });

/**
 * One browser for a describe block. The function that it returns opens an address in a fresh profile, and fails the
 * test if the page throws, breaks its Content-Security-Policy, or asks another origin for anything.
 */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async (address: string, options = {}) => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith(new URL(address).origin) || faults.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(address);
    return page;
  };
}

/** Waits until the element's text holds or matches this. */
export function shows(element, text: string | RegExp) {
  return expect.poll(() => element.innerText(), { timeout: PATIENCE_MS }).toMatch(text);
}
