import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCorpus } from '../../src/annotated/read.ts';
import { runningText } from '../../src/annotated/running-text.ts';
import { textOf, writtenTokens } from '../../src/annotated/sentence.ts';
import { scoreTagging } from '../../src/scoring/tagging.ts';
import { learnConventions } from '../../src/segmentation/learn.ts';
import { Segmenter } from '../../src/segmentation/segmenter.ts';
import { dataPath, hasData } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';
import { PORTUGUESE, treebank } from '../support/treebank.js';

const { file } = scratchFolder();

/** The conventions pass through JSON, as they do in a model. */
const learn = (sentences, language) =>
  new Segmenter(JSON.parse(JSON.stringify(learnConventions(sentences, language))), language);
const likeWords = (line, language = 'pt') =>
  learn(Array(10).fill({ tokens: line.split(' ').map((form) => ({ form, tag: 'X' })) }), language);
const likeFile = async (path, language = 'pt') => learn((await readCorpus([path])).sentences, language);
const seen = (segmenter, text) =>
  segmenter
    .segment(text, 0)
    .spellings.map((forms) => forms.join(' '))
    .join(' | ');

describe('by the rules alone, | marks the sentence ends', () => {
  test.each([
    ['pt', 'O Sr. J. Silva saiu. |Voltou às 3. |2 dias depois, não!'],
    ['pt', 'Disse: "Vou já." |"Quando?", perguntei. |"Agora!" disse ele.'],
    ['pt', 'Livros, revistas etc. |Maria leu (sic!) tudo... e parou... |Fim.'],
    ['pt', 'Trabalha na Alfa Ltda. |A empresa fica na av. Brasil.'],
    ['pt', '1. Introdução ao tema.|Ele leu o ficheiro notas.txt hoje.'],
    ['pt', 'Um título\n|O texto segue\naqui, em\nLisboa, com o Dr.\nLima.\n|fim sem maiúscula'],
    [
      'pt',
      'Isto é uma frase que\r\ncontinua por uma linha inteira até falar do presidente Fernando\r\nHenrique.',
    ],
    ['pt', 'Nada acaba com\n \n|uma linha em branco'],
    ['pl', 'Mieszka przy ul. Długiej. |W 1920 r. wyjechał z J. Kowalskim, m.in. do Łodzi.'],
    ['en', 'Mr. Lee went to the U.S. |He saw Dr. Ray at 5 p.m. on Monday.'],
  ])('%s: %j', (language, marked) => {
    const text = marked.replaceAll('|', '');
    const { sentences } = learn([], language).segment(text, 0);
    const starts = sentences.map(({ tokens }) => tokens[0].start);
    expect(starts.map((start, index) => text.slice(start, starts[index + 1])).join('|')).toBe(marked);
  });

  test.each(['( ', '[1]', '." ', 'a.', ':) ', 'a-\n', '1. ', '#a ', 'a.com/(', '.\u0301'])(
    'a long run of %j takes no longer than its length',
    (piece) => {
      const text = `Fim. ${piece.repeat(20_000)}`;
      expect(learn([], 'pt').segment(text, 0).sentences.at(-1).tokens.at(-1).end).toBe(text.trimEnd().length);
    },
  );

  test('text with no end is cut every thousand tokens', () => {
    const { sentences } = learn([], 'pt').segment('mar '.repeat(2500), 0);
    expect(sentences.map(({ tokens }) => tokens.length)).toEqual([1000, 1000, 500]);
  });
});

describe('clitics are cut as the corpus cuts them', () => {
  test.each([
    ['Ele diz- se capaz de ler- lo', 'comprar- las e darei- lhe'],
    ['Ele diz- se capaz de lê- lo', 'comprá- las e darei- lhe'],
    ['Ele diz -se capaz de ler -lo', 'comprar -las e darei -lhe'],
    ['Ele diz - se capaz de lê - lo', 'comprá - las e darei - lhe'],
    ['Ele diz se capaz de lê lo', 'comprá las e darei lhe'],
    ['Ele diz-se capaz de lê-lo', 'comprá-las e dar-lhe-ei'],
  ])('%s', (corpus, expected) => {
    expect(seen(likeWords(corpus), 'comprá-las e dar-lhe-ei')).toBe(expected);
  });

  test('the tagger sees free verbs, and the user the written ones', () => {
    const segmenter = likeWords('Vai ler- lo');
    const text = 'PÔ-LO fê-la Fá-lo-ia parti-los vemo-nos';
    expect(seen(segmenter, text)).toBe('PÔR- LO fez- la Faria- lo partir- los vemos- nos');
    expect(segmenter.segment('vendê-la', 0).sentences[0].tokens).toMatchObject([
      { form: 'vendê-', start: 0, end: 6, noSpaceAfter: true },
      { form: 'la', start: 6, end: 8 },
    ]);
  });
});

test('periods and hyphens go where the corpus puts them', () => {
  expect(seen(likeWords('O Sr . Lima e o quím. Rui correm a 9 km/h'), 'o Sr. Lima, quím. a 5 km/h')).toBe(
    'o Sr . Lima , quím. a 5 km/h',
  );
});

test('a corpus teaches its abbreviations', () => {
  const text = 'Viu o quím. Rui';
  expect(seen(likeWords('O quím. Lima saiu'), text)).toBe('Viu o quím. Rui');
  expect(seen(likeWords('O Lima saiu'), text)).toBe('Viu o quím . | Rui');
});

test('contractions are split only for a corpus that splits them', () => {
  expect(seen(likeWords('Gosto de o mar'), 'Do mar à serra')).toBe('De o mar a a serra');
  expect(seen(likeWords('Gosto do mar e da serra antes de o ver'), 'Do mar à serra')).toBe('Do mar à serra');
});

describe('after a treebank', async () => {
  const segmenter = await likeFile(file(treebank(PORTUGUESE)));

  test('the words of a contraction share its span', () => {
    expect(segmenter.segment('Gosto do mar', 100).sentences[0]).toMatchObject({
      tokens: [
        { form: 'Gosto' },
        { form: 'de', start: 106, end: 108 },
        { form: 'o', start: 106, end: 108 },
        { start: 109 },
      ],
      multiwords: [{ form: 'do', first: 1, last: 2 }],
    });
  });

  test('unseen contractions and clitics are split, and homographs are not', () => {
    expect(seen(segmenter, 'NAQUELAS ruas quis pintá-lo')).toBe('EM AQUELAS ruas quis pintá lo');
    expect(seen(segmenter, 'Ela nos viu nos dois barcos')).toBe('Ela nos viu em os dois barcos');
    expect(seen(segmenter, 'não consigo ver o pelo')).toBe('não consigo ver o pelo');
  });

  test('any text is spelt by its written tokens, at their offsets', () => {
    const piece = fc.constantFrom(
      ...'do nos dá Sr lo se ei É 😀 1 - - . . , « [ ] ( ) : # \u0301'.split(' '),
      ' ',
      '\n',
    );
    /** Only the hyphens of broken words may go. */
    const letters = (text) => text.replace(/\s/g, '').replace(/-/g, '');
    const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      const { sentences } = segmenter.segment(text, 0);
      for (const sentence of sentences) {
        for (const { form, first } of writtenTokens(sentence)) {
          const written = text.slice(sentence.tokens[first].start, sentence.tokens[first].end);
          const asRead = written.includes('\n') ? letters : String;
          expect(asRead(written)).toBe(asRead(form));
          expect(written).toBe(written.trim());
        }
      }
      expect(letters(sentences.map(textOf).join(''))).toBe(letters(text));
    });
    fc.assert(property, { numRuns: 500 });
  });
});

describe.skipIf(!hasData)('real corpora', { timeout: 60_000 }, () => {
  test.each([
    ['macmorpho-2013', 'O Sr. Lima quer receber- la ...'],
    ['macmorpho-v3', 'O Sr. Lima quer receber -la ...'],
  ])('%s', async (name, expected) => {
    expect(seen(await likeFile(dataPath(`tagged/${name}/test.txt`)), 'O Sr. Lima quer recebê-la...')).toBe(
      expected,
    );
  });

  // One in eleven of Bosque's sentences is a headline that runs into the next, where no sentence is ever ended.
  test.each([
    ['pt_bosque', 'pt', 0.998, 0.83],
    ['en_ewt', 'en', 0.99, 0.86],
  ])("%s's own text is cut as it was", async (name, language, words, sentences) => {
    const part = (split) => dataPath(`tagged/ud/${name}-ud-${split}.conllu`);
    const gold = (await readCorpus([part('dev')])).sentences;
    const found = (await likeFile(part('train'), language)).segment(runningText(gold).text, 0).sentences;
    const { segmentation } = scoreTagging(gold, found, { name, byText: true, novelty: {} }).score;
    expect(segmentation.words.f1).toBeGreaterThan(words);
    expect(segmentation.sentences.f1).toBeGreaterThan(sentences);
  });
});
