import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { findProgram } from './programs.js';

const executablePath =
  process.env.HALVEC_CHROMIUM ??
  ['chromium', 'chromium-browser', 'google-chrome'].map(findProgram).find(Boolean);

/** Browser tests use `describe.skipIf(!hasChromium)`, so that they skip visibly where there is none. */
export const hasChromium = Boolean(executablePath);

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/**
 * Returns the function that opens a page. A test fails if its page throws, breaks its content security policy
 * or asks another origin for anything.
 */
export function browserPages() {
  let browser;
  const faults = [];
  beforeAll(async () => {
    const { chromium } = await import('playwright-core');
    browser = await chromium.launch({ executablePath, args: FLAGS });
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (url, options) => {
    const page = await browser.newPage(options);
    page.on('pageerror', (error) => faults.push(error));
    page.on(
      'console',
      (message) => /content security policy/i.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      'request',
      (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()),
    );
    await page.goto(url);
    return page;
  };
}
