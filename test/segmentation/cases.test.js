import { beforeAll, describe, expect, test } from 'vitest';
import { readCorpus } from '../../src/annotated/read.ts';
import { Tally } from '../../src/annotated/tally.ts';
import { readerOf } from '../../src/base/named-arrays.ts';
import { indexAccents, KnownWords } from '../../src/morphology/known-words.ts';
import { learnConventions } from '../../src/segmentation/learn.ts';
import { Segmenter } from '../../src/segmentation/segmenter.ts';
import { prepare } from '../../src/taggers/training/prepared-corpus.ts';
import { plainKey } from '../../src/text/key.ts';
import { WordList } from '../../src/vectors/word-list.ts';
import { dataPath, hasData } from '../support/data.js';
import { outcomeOf, SENTENCES, TOKENS } from './cases.js';

/** As a network trained without vectors cuts: its vocabulary is the corpus's, and `more`. */
async function segmenterOf(path, language, more = []) {
  const sentences = (await readCorpus([dataPath(path)])).sentences.slice(0, 8000);
  const { analyser } = prepare(sentences, {});
  const counts = new Tally();
  for (const { tokens } of sentences) for (const { form } of tokens) counts.add(plainKey(form));
  const keys = [...new Set([...counts.ranked().map(([key]) => key), ...more])];
  const known = new KnownWords(WordList.from(keys), readerOf(indexAccents(keys)));
  return new Segmenter(learnConventions(sentences, language, analyser), language, analyser, known);
}

describe.skipIf(!hasData)('text as people write it', () => {
  const segmenters = {};
  beforeAll(async () => {
    segmenters.pt = await segmenterOf('tagged/ud/pt_bosque-ud-train.conllu', 'pt', ['guarda-sol']);
    segmenters.pl = await segmenterOf('tagged/nkjp/part1.xml', 'pl');
  }, 120_000);

  describe.each(Object.entries({ ...SENTENCES, ...TOKENS }))('%s', (_, cases) => {
    test.each(cases)('%s: %j', (...example) => {
      const [wanted, found] = outcomeOf(example, (text) => segmenters[example[0]].segment(text, 0).sentences);
      expect(found).toBe(wanted);
    });
  });

  test('the parts of a broken word have the offsets of their letters', () => {
    const { tokens } = segmenters.pl.segment('Tam byliś-\r\n my', 100).sentences[0];
    expect(tokens.map(({ form, start, end }) => [form, start, end])).toEqual([
      ['Tam', 100, 103],
      ['byli', 104, 108],
      ['śmy', 108, 115],
    ]);
  });
});
