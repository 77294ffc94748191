import { expect, test } from 'vitest';
import { describeEvaluations } from '../../src/cli/vectors/evaluate.ts';
import { evaluate } from '../../src/index.ts';
import { readWordPairs } from '../../src/scoring/evaluation/sets.ts';
import { rankCorrelation } from '../../src/scoring/evaluation/similarity.ts';
import { dataPath, hasData } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';
import { ROYALS, tableOf } from '../vectors/support.js';

const scratch = scratchFolder();
const vectors = tableOf(ROYALS);

test('analogies count the questions whose words are all known, ignoring case', async () => {
  const file = scratch.file(
    'a b c d\n: family\nHomem Rei Mulher Rainha\nhomem rei mulher lisboa\n\nhomem rei gato gata\n',
  );
  expect(await evaluate({ vectors, analogies: [file] })).toMatchObject({
    analogies: [{ file, accuracy: 0.5, answered: 2, total: 3 }],
    similarity: [],
  });
  const { analogies } = await evaluate({ vectors, analogies: [file], among: 3 });
  expect(analogies).toMatchObject([{ accuracy: null, answered: 0 }]);
});

test("another spelling of a question's word is no answer, and one of the answer is right", async () => {
  const cased = tableOf([...ROYALS, ['REI', [0.7, -0.29, 1, 0.07]], ['Rainha', [0.7, -0.2, 1, 0.07]]]);
  const { analogies } = await evaluate({
    vectors: cased,
    analogies: [scratch.file('homem rei mulher rainha')],
  });
  expect(analogies[0].accuracy).toBe(1);
});

test("Spearman's correlation shares ranks among ties", () => {
  const spearman = rankCorrelation([1, 2, 3, 4, 5], [5, 6, 7, 8, 7]);
  expect(spearman([1, 1, 1, 1, 1])).toBeCloseTo(8 / Math.sqrt(95), 12);
  const repeated = rankCorrelation([1, 1, 3, 4, 4], [5, 5, 7, 8, 8]);
  expect(rankCorrelation([1, 2, 3, 4, 5], [5, 9, 7, 8, 0])([2, 0, 1, 2, 0])).toBe(repeated([1, 1, 1, 1, 1]));
  expect(rankCorrelation([1, 2], [3, 3])([1, 1])).toBeNaN();
});

test.each([
  ['tabs', '# note\nrei\tpríncipe\t9.5\nrei\trainha\t7\nhomem\tlisboa\t1\nrei\tgato preto\t3\n'],
  ['spaces', 'Rei príncipe 9.5\nrei  rainha 7\nhomem lisboa 1\nrei gato 3'],
  [
    'a spreadsheet',
    '\ufeffTitle;;\r\nw1;w2;score\r\n"rei";"príncipe";9,5\r\nrei;rainha;7\r\n;;\r\nhomem;lisboa;1\r\nrei;"a;b";3\r\n',
  ],
  [
    'more columns',
    ',a,b,POS,score,sd\n1,rei,príncipe,N,9.5,1\n2,rei,rainha,N,7,2\n3,homem,lisboa,A,1,3\n4,rei,gato,V,3,4\n',
  ],
])('word pairs are read with %s', async (_, contents) => {
  const { similarity } = await evaluate({ vectors, similarity: [scratch.file(contents)] });
  expect(similarity).toMatchObject([{ spearman: expect.closeTo(1), answered: 3, total: 4 }]);
});

test.each([
  ['word1 word2 n_raters mean', (score, row) => `${10 + row} ${score}`, 'mean'],
  ['palavra1 palavra2 desvio média', (score, row) => `0.${row} ${score}`, 'média'],
  ['p1 p2 anotadores valor', (score, row) => `${10 + row} ${score}`, 'valor'],
  ['a b judges rating', (score, row) => `${10 + row} ${Math.round(score)}`, 'rating'],
  ['w1 w2 score_1 score_2 mean', (score, row) => `${row} ${2 * row} ${score}`, 'mean'],
  ['# a b votes judgement', (score, row) => `${10 + row} ${score}`, 'judgement'],
  ['w1 w2 SimLex conc SD(SimLex)', (score, row) => `${score} 4.${row} 0.${row}`, 'SimLex'],
  ['', (score, row) => `${score} ${10 + row}`, '3'],
])('under the header "%s", the column of scores is found and named', async (header, numbers, column) => {
  const rows = [
    ['rei príncipe', 9.5],
    ['rei rainha', 7],
    ['homem lisboa', 1],
  ].map(([words, score], row) => `${words} ${numbers(score, row)}`);
  const result = await evaluate({
    vectors: [vectors],
    similarity: [scratch.file([header, ...rows].join('\n'))],
  });
  expect(result.systems[0].similarity).toMatchObject([{ spearman: expect.closeTo(1), column }]);
  expect(describeEvaluations(result)).toContain(`, column ${column}\n`);
});

test.each(['mean,n,w1,w2\n7.5,12,a,b\n', 'mean,w1,w2,n\n7.5,a,b,12\n'])(
  'the scores of %j come first',
  async (contents) => {
    expect((await readWordPairs(scratch.file(contents))).pairs).toEqual([{ words: ['a', 'b'], score: 7.5 }]);
  },
);

test('a column of numbers is not taken for words', () =>
  expect(readWordPairs(scratch.file('w,n,mean\na,12,7.5\n'))).rejects.toThrow(':2: wanted two words'));

test('what may be a count of raters is not taken for the score', () =>
  expect(readWordPairs(scratch.file('a b 12 7.5\nc d 13 2.5\n'))).rejects.toThrow(
    ':1: columns 3, 4 hold numbers',
  ));

test('one input may have an encoding of its own', async () => {
  const file = scratch.file(Buffer.from('rei príncipe 1\n', 'latin1'));
  const options = { vectors: scratch.file('rei 1 2\npríncipe 2 1\n'), similarity: [file] };
  await expect(evaluate(options)).rejects.toThrow('`encoding`');
  expect((await evaluate({ ...options, encoding: `${file}=latin1` })).similarity[0].answered).toBe(1);
});

test('a faulty line is named', async () => {
  await expect(evaluate({ vectors, analogies: [scratch.file('a b c d\na b c\n')] })).rejects.toThrow(
    ':2: wanted four',
  );
  await expect(evaluate({ vectors, similarity: [scratch.file('a\tb\t1\na\tc\tx\n')] })).rejects.toThrow(
    ':2: wanted two',
  );
  for (const opening of [
    'w1,w2,score\na,b,\n',
    'w1,w2,score\na,b,high\n',
    '# note\na,b,NaN\n',
    '# note\na,b,７．５\n',
  ]) {
    await expect(readWordPairs(scratch.file(`${opening}c,d,1\n`))).rejects.toThrow(':2: wanted two');
  }
  await expect(readWordPairs(scratch.file('a,b,?,0.1\nc,d,1,0.2\ne,f,2,0.3\n'))).rejects.toThrow(
    ':1: wanted two',
  );
  await expect(evaluate({ vectors })).rejects.toThrow('at least one');
});

test("tag purity takes each word's commonest tag, and neighbours from the corpus alone", async () => {
  const corpus = scratch.file('Rei_N rei_N rei_V homem_N mulher_N lisboa_NPROP gato_N\n');
  const { purity } = await evaluate({ vectors, purity: [corpus] });
  expect(purity).toMatchObject([{ file: corpus, purity: 6 / 12, answered: 4, total: 5 }]);
});

test.skipIf(!hasData).each([
  ['pt/LX-SimLex-999.txt', 999],
  ['pt/LX-WordSim-353.txt', 352],
  ['en/simlex999.txt', 999],
  ['en/wordsim353.tsv', 353],
])('the words of %s are told from its other columns', async (name, count) => {
  const { pairs } = await readWordPairs(dataPath(`eval/${name}`));
  expect(pairs).toHaveLength(count);
  expect(pairs.flatMap(({ words }) => words).filter((word) => word.length === 1)).toEqual([]);
});
