import { beforeAll, describe, expect, test } from 'vitest';
import { hasData } from '../../support/data.js';
import { readPages, recall, withoutWhatItMisreads, words } from './real-pages.js';

const LEFTOVERS =
  /\{\{|\}\}|\[\[|\]\]|\{\||\|\}|''|<\/?[a-z][^<>]*>|<!--|-->|&#?\w+;|__[A-Z]+__|==|https?:|\d+px\b|\w+="|\(\s*\)|\(\s*[,;]|[,;]\s*\)|\b(?:File|Image|Category|Categoria|Kategoria):/g;

describe.skipIf(!hasData)('real dumps', () => {
  let pages;
  beforeAll(async () => {
    pages = await readPages();
  });

  test('markup leftovers are under 1 in 20,000 words', async ({ annotate }) => {
    const prose = pages.map((page) => page.prose).join('\n');
    const leftovers = prose.match(LEFTOVERS) ?? [];
    const total = words(prose).length;
    await annotate(`${leftovers.length} in ${total} words of ${pages.length} pages: ${leftovers.join(' ')}`);
    expect(total).toBeGreaterThan(800_000);
    expect(leftovers.length / total).toBeLessThan(1 / 20_000);
  });

  test.for([
    ['Portuguese', /^pt/],
    ['Polish', /^pl/],
    ['other', /^(?!p[tl])/],
  ])("%s pages have 98% of the words in wtf_wikipedia's paragraphs", async ([, names], { annotate }) => {
    const share = recall(
      pages.filter((page) => names.test(page.name)),
      withoutWhatItMisreads,
    );
    await annotate(`${(100 * share).toFixed(2)}%`);
    expect(share).toBeGreaterThan(0.98);
  });
});
