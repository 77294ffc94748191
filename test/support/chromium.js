import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from './launch-chromium.js';

export { hasChromium } from './launch-chromium.js';

/**
 * Returns the function that opens a page. A test fails if its page throws, breaks its content security policy
 * or asks another origin for anything. A new page costs more than most tests do, so a test's first page is the
 * one that earlier tests had, unless it is given options.
 */
export function browserPages() {
  let browser;
  let shared;
  const faults = [];
  /** This test's pages, and the origin that each was opened at. */
  const origins = new Map();

  async function newPage(options) {
    const page = await browser.newPage({ reducedMotion: 'reduce', ...options });
    page.on('pageerror', (error) => faults.push(error));
    page.on(
      'console',
      (message) => /content security policy/i.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      'request',
      (request) => new URL(request.url()).origin !== origins.get(page) && faults.push(request.url()),
    );
    return page;
  }

  async function clear(page) {
    if (page.url() !== 'about:blank') await page.evaluate(() => sessionStorage.clear());
    await page.unrouteAll();
    await page.goto('about:blank');
  }

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const page of origins.keys()) await (page === shared ? clear(page) : page.close());
    origins.clear();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (url, options) => {
    const isShared = !options && !origins.has(shared);
    if (isShared) shared ??= await newPage();
    const page = isShared ? shared : await newPage(options);
    origins.set(page, new URL(url).origin);
    await page.goto(url);
    return page;
  };
}
