import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PAGES } from './pages.js';

const GENERATED = /<!-- ([\w-]+) -->.*?<!-- \/\1 -->/gs;

test('the manual stays under 18,000 words, without its generated tables', () => {
  const manual = PAGES.filter((page) => /^(README|docs\/)/.test(page));
  const words = manual.flatMap((page) => readFileSync(page, 'utf8').replace(GENERATED, '').match(/\S+/g));
  expect(words.length).toBeLessThan(18_000);
});
