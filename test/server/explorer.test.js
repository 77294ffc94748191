import { beforeAll, describe, expect, test } from 'vitest';
import { build, loadVectors } from '../../src/index.ts';
import { browserPages, hasChromium } from '../support/chromium.js';
import { randomParagraphs, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';
import { entriesOf, tableOf, wordsOf } from '../vectors/support.js';
import { after, before, MARKUP, save, servers } from './support.js';

const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
/** The words of the counted space are long, and begin alike. */
const LONG = 'desenvolvimento';
/** Here `rainha` has turned away from `mulher`. */
const fallen = tableOf(
  entriesOf(before).map(([word, vector]) => [word, word === 'rainha' ? [1, 0, -1, 0] : vector]),
);

describe.skipIf(!hasChromium)('the explorer in Chromium', () => {
  const scratch = scratchFolder();
  const start = servers();
  const openPage = browserPages();
  const [first, second, counted] = ['before', 'after', 'counted'].map((name) => scratch.path(name));
  let url;

  beforeAll(async () => {
    const text = textOf(randomParagraphs({ paragraphs: 300, words: 100 })).replaceAll('w', LONG);
    await build({ inputs: [scratch.file(text)], output: counted, dim: 8, threads: 1 });
    const vectors = [
      await save(before, first),
      await save(after, second),
      counted,
      await save(fallen, scratch.path('fallen')),
    ];
    ({ url } = await start({ vectors }));
  });

  const open = (state, options) => openPage(`${url}/#${new URLSearchParams(state)}`, options);
  const heading = (page, name) => page.getByRole('heading', { level: 1, name, exact: true }).waitFor();
  const listed = (page) => page.locator('tbody bdi').allTextContents();
  const link = (page, name) => page.getByRole('link', { name, exact: true });
  const field = (page) => page.getByLabel('Word or expression');
  async function search(page, query) {
    await field(page).fill(query);
    await page.keyboard.press('Enter');
  }

  test('a first visit says what the page is for, and gives an example that works', async () => {
    const page = await open({});
    await heading(page, 'Explore word vectors');
    await link(page, 'rei - homem + mulher').click();
    await heading(page, 'rei - homem + mulher');
    expect((await listed(page))[0]).toBe('rainha');
    await link(page, 'halvec').click();
    await heading(page, 'Explore word vectors');
    await page.getByLabel('Space', { exact: true }).selectOption('counted');
    await page.getByRole('link', { name: new RegExp(`${LONG}\\d+ \\+ ${LONG}`) }).click();
    await page.getByRole('table').waitFor();
  });

  test('of several spaces one is shown, with why its words are near', async () => {
    const page = await open({ q: `${LONG}7`, space: 'counted' });
    await page.getByRole('list', { name: 'Shared contexts' }).waitFor();
    await page.goto(`${url}/#q=rei`);
    await heading(page, 'rei');
    expect(await page.getByRole('table').count()).toBe(1);
  });

  test('what was typed is searched for when another control changes', async () => {
    const page = await open({ q: 'rei' });
    for (const [word, label, choice] of [
      ['homem', 'Show', '10'],
      ['mulher', 'Space', 'after'],
      ['rainha', 'Compare with', 'before'],
    ]) {
      await field(page).fill(word);
      await page.getByLabel(label, { exact: true }).selectOption(choice);
      await heading(page, word);
    }
    expect(page.url()).toBe(`${url}/#q=rainha&space=after&compare=before&k=10`);
  });

  test('Back and Forward return to the same place and link, also in a card that fills in late', async () => {
    const page = await open({ q: `${LONG}7`, space: 'counted', k: 25 });
    const place = () =>
      page.evaluate(() => [
        scrollY,
        document.activeElement.getBoundingClientRect().top,
        document.activeElement.textContent,
      ]);
    const context = page.locator('.contexts a').last();
    await context.focus();
    const left = await place();
    expect(left[0]).toBeGreaterThan(1000);
    const word = await context.locator('bdi').textContent();
    await page.keyboard.press('Enter');
    await heading(page, word);
    expect((await place())[0]).toBe(0);
    await page.locator('tbody a').last().focus();
    const next = await place();
    await page.goBack();
    await expect.poll(place, { timeout: 20_000 }).toEqual(left);
    await page.goForward();
    await expect.poll(place, { timeout: 20_000 }).toEqual(next);
  });

  test('search, completion and walking work by keyboard alone, and live in the address', async () => {
    const page = await open({});
    await heading(page, 'Explore word vectors');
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
    const page = await open({});
    await page.getByLabel('Word or expression').fill('rei - homen + mul');
    await page.getByRole('option', { name: 'mulher' }).click();
    await heading(page, 'homen');
    await page.getByRole('link', { name: 'homem' }).click();
    await heading(page, 'rei - homem + mulher');
    expect((await listed(page))[0]).toBe('rainha');
  });

  test('the term being edited is completed, without its accents too, and nothing is searched for yet', async () => {
    const page = await open({ q: 'rei - homem + mulher' });
    await heading(page, 'rei - homem + mulher');
    await field(page).focus();
    await field(page).evaluate((input) => input.setSelectionRange(0, 3));
    await page.keyboard.type('princ');
    await page.getByRole('option', { name: 'príncipe' }).click();
    expect(await field(page).inputValue()).toBe('príncipe - homem + mulher');
    expect(page.url()).toContain('q=rei');
    await page.keyboard.press('Enter');
    await heading(page, 'príncipe - homem + mulher');
  });

  test('a term with a space in it is mended within its expression', async () => {
    const page = await open({ q: 'rei - homem + mu lher' });
    await link(page, 'mulher').click();
    await heading(page, 'rei - homem + mulher');
  });

  test('a phrase and an expression without spaces get advice and links, and no offer to infer', async () => {
    const page = await open({ q: 'Rei Lisboa', infer: true });
    await page.getByText('There is no vector for this phrase').waitFor();
    expect(await page.locator('#result a').allTextContents()).toEqual(['Rei + Lisboa', 'Rei', 'Lisboa']);
    await search(page, 'rei-homem+mulher');
    await page.getByText('put a space on each side').waitFor();
    expect(await page.getByRole('link', { name: 'Infer' }).count()).toBe(0);
    await link(page, 'rei - homem + mulher').click();
    await heading(page, 'rei - homem + mulher');
  });

  test('quotes around a word are passed over, and nothing is inferred from signs', async () => {
    const page = await open({ q: '"rainha"', infer: true });
    await heading(page, 'rainha');
    expect(await listed(page)).toEqual(wordsOf(before.neighbors('rainha', { k: 15 })));
    await search(page, '«rei - homem + mulher».');
    await heading(page, 'rei - homem + mulher');
    await page.goto(`${url}/#q=r%2B%2B&infer=true`);
    await page.getByText('no vector can be inferred').waitFor();
    expect(await listed(page)).toEqual([]);
  });

  test('an unknown word is inferred on request, and said to be', async () => {
    const page = await open({ q: 'rainah' });
    await page.getByRole('link', { name: 'Infer a vector' }).click();
    await page.getByText('inferred from the spelling of rainah').waitFor();
    expect((await listed(page))[0]).toBe('rainha');
  });

  test('a space that lacks a word offers those that have it, or to infer it', async () => {
    const page = await open({ q: 'lisboa', space: 'after' });
    await link(page, 'Show in before').waitFor();
    await page.getByRole('link', { name: 'Infer a vector' }).click();
    await page.getByText('inferred from the spelling of lisboa').waitFor();
  });

  test('two spaces stand side by side, with rank changes and unseen words marked', async () => {
    const page = await open({ q: 'rei', compare: 'after' });
    await heading(page, 'rei');
    const rows = page.getByRole('table', { name: 'Nearest words in after' }).locator('tbody tr');
    expect(await rows.nth(0).ariaSnapshot()).toMatch(/homem ?, not seen in training.*up from rank 2/s);
    expect(await rows.nth(1).ariaSnapshot()).toMatch(/príncipe.*down from rank 1/s);
    await rows.first().hover();
    expect(await page.locator('tr.lit, path.lit').count()).toBe(3);
  });

  test('a comparison marks the words that left the list, has a legend, and leads back to those that moved', async () => {
    const word = 'mulher';
    const ranks = wordsOf(fallen.neighbors(word, { k: 1000 }));
    const page = await open({ q: word, compare: 'fallen', k: 10 });
    await page.getByRole('list', { name: 'What the marks mean' }).waitFor();
    const expected = wordsOf(before.neighbors(word)).map((neighbor) => ranks.indexOf(neighbor) + 1);
    const marks = await page.getByRole('table').first().locator('td.change').allTextContents();
    expect(marks).toEqual(
      expected.map((rank) => (rank > 10 ? expect.stringContaining(`down to rank ${rank}`) : '')),
    );
    await page.getByText(`Fell furthest in rank: rainha (1 to ${ranks.indexOf('rainha') + 1})`).waitFor();
    await link(page, 'Words that moved most').click();
    await page.getByRole('heading', { name: 'Moved most in fallen' }).waitFor();
  });

  test('two spaces are compared on request, and a word that one lacks opens in the other', async () => {
    const page = await open({});
    await link(page, 'after').click();
    await page
      .locator('section', { hasText: 'Moved most in after' })
      .getByRole('link', { name: 'homem' })
      .waitFor();
    await search(page, 'lisboa');
    await page.getByText('lisboa is not in after').waitFor();
    expect(await listed(page)).toEqual(wordsOf(before.neighbors('lisboa', { k: 15 })));
  });

  test('a worker lays the map out, and its words can be clicked', async () => {
    const page = await open({ q: 'rei' });
    await page.locator('.map .origin text').waitFor();
    const nextWorker = page.waitForEvent('worker');
    const label = page.locator('.map .listed text').first();
    const word = await label.textContent();
    await label.click();
    await heading(page, word);
    expect((await nextWorker).url()).toBe(`${url}/map-worker.js`);
  });

  test('a phone shows whole words with their numbers, and every listed word on its crowded map', async () => {
    /** The elements whose text is broken over lines, or does not lie wholly within its card. */
    const spoilt = (selector) =>
      page.locator(selector).evaluateAll((elements) =>
        elements.flatMap((element) => {
          const range = document.createRange();
          range.selectNodeContents(element.lastChild);
          const [box, ...more] = range.getClientRects();
          const room = element.closest('th, td, li').getBoundingClientRect();
          const isWhole = box && more.length === 0 && box.right <= Math.min(room.right + 1, innerWidth);
          return isWhole ? [] : element.textContent;
        }),
      );
    const page = await open({ q: `${LONG}7`, space: 'counted', k: 25 }, PHONE);
    await page.locator('.map svg').waitFor();
    const nearest = (await loadVectors(counted)).neighbors(`${LONG}7`, { k: 25 });
    expect(await page.locator('.map .listed').allTextContents()).toEqual(wordsOf(nearest));
    await page.locator('.contexts').waitFor();
    expect(await spoilt('tbody bdi, .similarity, td.frequency, .contexts bdi, .contexts strong')).toEqual([]);
    await page.goto(`${url}/#q=mulher&compare=fallen&k=10`);
    await heading(page, 'mulher');
    expect(await page.locator('.similarity').count()).toBe(20);
    expect(await spoilt('.similarity')).toEqual([]);
  });

  test('a frozen server and a stopped one are said to be so, and Try again recovers', async () => {
    const server = await start({ vectors: [first] });
    const page = await openPage(`${server.url}/#q=rei`);
    const tryAgain = page.getByRole('button', { name: 'Try again' });
    await page.locator('.map svg').waitFor();
    await page.route('**/api/neighbors*', () => {}, { times: 1 });
    await search(page, 'homem');
    await heading(page, 'Waiting for the server');
    expect(await listed(page)).toEqual([]);
    await tryAgain.click();
    await heading(page, 'homem');

    await server.close();
    await search(page, 'mulher');
    await page.locator('#result').getByText('did not answer').waitFor();
    await start({ vectors: [second], port: Number(new URL(server.url).port) });
    await tryAgain.click();
    await heading(page, 'mulher');
    expect(await listed(page)).toEqual(wordsOf(after.neighbors('mulher', { k: 15 })));
  });

  test('words are only ever text', async () => {
    const page = await open({ q: '<b>', compare: 'after' });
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
    const page = await open({ q: '<b>', compare: 'after' }, phone);
    await page.locator('.map svg').nth(1).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)).toBe(
      'rgb(19, 23, 25)',
    );
    await page.getByRole('link', { name: 'c++' }).first().tap();
    await heading(page, 'c++');
  });
});
