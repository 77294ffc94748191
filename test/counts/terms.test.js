import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countPairs } from '../../src/counts/count-pairs.ts';
import { termsPath } from '../../src/counts/store.ts';
import { countTerms } from '../../src/counts/terms/count-terms.ts';
import { readTerms } from '../../src/counts/terms/terms.ts';
import { casedKey } from '../../src/text/cased-key.ts';
import { keyOf } from '../../src/text/key.ts';
import { countNaively, readStore, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';
import { crampedContext, cutEvery, spoolOf } from './support.js';

const scratch = scratchFolder();
const TEXT = { language: 'pt', foldDigits: false, tokenized: true };
const ROOMY = { threads: 1, batchBytes: 1e7 };

async function countAll(texts, given, limits = ROOMY) {
  const [spool, context] = [await spoolOf(scratch, texts), crampedContext(scratch, limits)];
  const settings = { ...TEXT, window: 2, minCount: 2, ...given };
  const store = await countTerms(
    spool,
    await countPairs(spool, settings, scratch.path(), context),
    settings,
    context,
  );
  const [rows, { names, frequencies }] = [await readStore(store), readTerms(termsPath(store.folder))];
  const terms = [...names].map((name, at) => ({
    name,
    frequency: frequencies[at],
    row: rows[store.words + at].row,
  }));
  return { words: rows.slice(0, store.words), terms };
}

/** The plain count around each stretch of `length` tokens that `fits`. */
function countAround(paragraphs, length, fits, known, window) {
  const counted = { frequency: 0, row: {} };
  for (const tokens of paragraphs) {
    for (let start = 0; start + length <= tokens.length; start++) {
      if (!fits(tokens.slice(start, start + length).join(' '))) continue;
      counted.frequency++;
      for (let distance = 1; distance <= window; distance++) {
        const near = { '<': tokens[start - distance], '>': tokens[start + length - 1 + distance] };
        for (const [side, word] of Object.entries(near)) {
          const column = side + word?.toLowerCase();
          if (known.has(column.slice(1)))
            counted.row[column] = (counted.row[column] ?? 0) + window - distance + 1;
        }
      }
    }
  }
  return counted;
}

const token = fc.constantFrom('de', 'De', 'porto', 'Porto', 'PORTO', 'Ávila', 'alegre', 'Alegre', '.', ',');
const corpora = fc.array(fc.array(token, { maxLength: 30, size: 'max' }), { minLength: 2, maxLength: 8 });
const limits = fc.record({
  threads: fc.integer({ min: 1, max: 3 }),
  batchBytes: fc.constantFrom(100, 1e3, 1e6),
});

test('terms are counted as a plain counter would, however the text is cut, and words as without them', async () => {
  const lists = fc.option(
    fc.array(fc.array(token, { minLength: 2, maxLength: 4 }).map((words) => words.join(' '))),
    { nil: undefined, freq: 2 },
  );
  const [windows, cuts] = [fc.integer({ min: 1, max: 7 }), fc.integer({ min: 3, max: 40 })];
  const property = fc.asyncProperty(
    corpora,
    lists,
    windows,
    cuts,
    limits,
    async (paragraphs, list, window, cut, limit) => {
      const lower = paragraphs.map((tokens) => tokens.map((word) => word.toLowerCase()));
      const expected = countNaively(lower, { window, minCount: 2 });
      fc.pre(expected.length > 0);
      const settings = { window, cased: true, phrases: true, list };
      const { words, terms } = await countAll(cutEvery(textOf(paragraphs), cut), settings, limit);
      expect(words).toEqual(expected);
      expect(terms).toEqual((await countAll([textOf(paragraphs)], settings)).terms);
      const [known, names] = [new Set(words.map(({ word }) => word)), new Set(terms.map(({ name }) => name))];
      for (const { name, ...counted } of terms) {
        const { length } = name.split(' ');
        // A form without a row of its own counts to the lower-case one.
        const fits = (text) =>
          length > 1
            ? text.toLowerCase() === name.toLowerCase()
            : (names.has(text) ? text : text.toLowerCase()) === name;
        expect(counted).toEqual(countAround(paragraphs, length, fits, known, window));
      }
    },
  );
  await fc.assert(property, { numRuns: 20 });
});

test('names are whole runs of capitals, and a capital that opens a sentence makes no form', async () => {
  const lines = (line) => [
    `Em Lisboa ${line}x viu o Rio Grande do Sul ${line}y`,
    `${line}z . Ontem ${line}w de São Paulo , um ponto de vista ${line}v fazê lo`,
    Array.from({ length: 40 }, (_, at) => ['de', 'o', 'do', 'em', 'um', '9'][(at + line) % 6]).join(' '),
  ];
  const text = `${Array.from({ length: 8 }, (_, line) => lines(line).join('\n')).join('\n')}\n`;
  const names = async (settings) => (await countAll([text], settings)).terms.map(({ name }) => name).sort();
  expect(await names({ phrases: true })).toEqual(['ponto de vista', 'rio grande do sul', 'são paulo']);
  expect(await names({ cased: true })).toEqual(['Grande', 'Lisboa', 'Paulo', 'Rio', 'Sul', 'São']);
});

test('a cased key is the key but for its capitals', () => {
  const cased = (text) => casedKey(text, keyOf(text, { foldDigits: true }));
  expect(['D’Ávila', 'E\u0301vora', 'MP3', 'Guiné‐Bissau', 'casa'].map(cased)).toEqual([
    "D'Ávila",
    'Évora',
    'MP9',
    'Guiné-Bissau',
    'casa',
  ]);
});
