import { beforeAll, describe, expect, test } from 'vitest';
import { browserPages, hasChromium } from '../support/chromium.js';
import { scratchFolder } from '../support/scratch.js';
import { wordsOf } from '../vectors/support.js';
import { after, before, MARKUP, save, servers } from './support.js';

describe.skipIf(!hasChromium)('the explorer in Chromium', () => {
  const scratch = scratchFolder();
  const start = servers();
  const openPage = browserPages();
  let url;

  beforeAll(async () => {
    ({ url } = await start({
      vectors: [await save(before, scratch.path('before')), await save(after, scratch.path('after'))],
    }));
  });

  const open = (state, options) => openPage(`${url}/#${new URLSearchParams(state)}`, options);
  const heading = (page, name) => page.getByRole('heading', { level: 1, name, exact: true }).waitFor();
  const listed = (page) => page.locator('tbody bdi').allTextContents();

  test('search, completion and walking work by keyboard alone, and live in the address', async () => {
    const page = await open({ compare: '' });
    await heading(page, 'before');
    await page.keyboard.type('/r');
    await page.getByRole('option', { name: 'rainha' }).waitFor();
    await page.keyboard.press('ArrowDown');
    expect(
      await page.getByRole('listbox').getByRole('option', { selected: true }).locator('bdi').textContent(),
    ).toBe('rei');
    await page.keyboard.press('Enter');
    await heading(page, 'rei');
    expect(await listed(page)).toEqual(wordsOf(before.neighbors('rei', { k: 15 })));
    expect(await page.locator('tbody tr').first().locator('td').allTextContents()).toEqual([
      '1',
      '0.97',
      '4,996',
    ]);
    expect(await page.getByRole('status').textContent()).toBe('15 words nearest to rei.');

    for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await heading(page, 'príncipe');
    expect(await page.locator(':focus').textContent()).toBe('príncipe');
    await page.getByLabel('Show').selectOption('10');
    await page.reload();
    await heading(page, 'príncipe');
    expect(await listed(page)).toHaveLength(10);
    await page.goBack();
    await page.goBack();
    await heading(page, 'rei');
  });

  test('the last term of an expression is completed, and a misspelt one is mended', async () => {
    const page = await open({ compare: '' });
    await heading(page, 'before');
    await page.getByLabel('Word or expression').fill('rei - homen + mul');
    await page.getByRole('option', { name: 'mulher' }).click();
    await heading(page, 'homen');
    await page.getByRole('link', { name: 'homem' }).click();
    await heading(page, 'rei - homem + mulher');
    expect((await listed(page))[0]).toBe('rainha');
  });

  test('an unknown word is inferred on request, and said to be', async () => {
    const page = await open({ q: 'rainah' });
    await page.getByRole('link', { name: 'Infer a vector' }).click();
    await page.getByText('inferred from the spelling of rainah').waitFor();
    expect((await listed(page))[0]).toBe('rainha');
  });

  test('of two spaces, the one that lacks the word infers it', async () => {
    const page = await open({ q: 'lisboa' });
    await page.getByRole('link', { name: 'Infer a vector' }).click();
    await page.getByText('inferred from the spelling of lisboa').waitFor();
  });

  test('two spaces stand side by side, with rank changes and unseen words marked', async () => {
    const page = await open({ q: 'rei' });
    await heading(page, 'rei');
    const rows = page.getByRole('table', { name: 'Nearest words in after' }).locator('tbody tr');
    expect(await rows.nth(0).ariaSnapshot()).toMatch(/homem ?, not seen in training.*up from rank 2/s);
    expect(await rows.nth(1).ariaSnapshot()).toMatch(/príncipe.*down from rank 1/s);
    await rows.first().hover();
    expect(await page.locator('tr.lit, path.lit').count()).toBe(3);
  });

  test('two spaces begin with the words that moved, and a word that one lacks opens in the other', async () => {
    const page = await open({});
    await page
      .locator('section', { hasText: 'Moved most in after' })
      .getByRole('link', { name: 'homem' })
      .waitFor();
    await page.getByLabel('Word or expression').fill('lisboa');
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'Show in before alone' }).click();
    await page.getByRole('table', { name: 'Nearest words', exact: true }).waitFor();
  });

  test('a worker lays the map out, and its words can be clicked', async () => {
    const page = await open({ q: 'rei', compare: '' });
    await page.locator('.map .origin text').waitFor();
    const nextWorker = page.waitForEvent('worker');
    const label = page.locator('.map .listed text').first();
    const word = await label.textContent();
    await label.click();
    await heading(page, word);
    expect((await nextWorker).url()).toBe(`${url}/map-worker.js`);
  });

  test('words are only ever text', async () => {
    const page = await open({ q: '<b>' });
    await page.locator('.map svg').nth(1).waitFor();
    expect(await listed(page)).toEqual(expect.arrayContaining([MARKUP, '__proto__']));
    for (const word of [MARKUP, '__proto__', 'a&b=c#d', 'c++', '100%']) {
      await page.getByRole('table').first().getByRole('link', { name: word, exact: true }).click();
      await heading(page, word);
    }
    await page.getByLabel('Word or expression').fill('<');
    await page.getByRole('option', { name: MARKUP }).waitFor();
    expect(await page.locator('main img, main b').count()).toBe(0);
  });

  test('a phone needs no sideways scrolling, and gets the dark theme that it asks for', async () => {
    const phone = {
      viewport: { width: 320, height: 640 },
      isMobile: true,
      hasTouch: true,
      colorScheme: 'dark',
    };
    const page = await open({ q: '<b>' }, phone);
    await page.locator('.map svg').nth(1).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)).toBe(
      'rgb(19, 23, 25)',
    );
    await page.getByRole('link', { name: 'c++' }).first().tap();
    await heading(page, 'c++');
  });
});
