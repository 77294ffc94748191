import { expect, test } from 'vitest';
import { evaluate } from '../../src/index.ts';
import { groupsBy, shareRight } from '../../src/scoring/evaluation/shares.ts';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { asWordTag, toySentences, WORDS } from '../taggers/toy-language.js';
import { entriesOf, ROYALS, randomTable, tableOf } from '../vectors/support.js';

const scratch = scratchFolder();
const asText = (entries) => entries.map(([word, vector]) => `${word} ${vector.join(' ')}\n`).join('');
const halfWidth = ([low, high]) => (high - low) / 2;
const QUESTIONS =
  ': royal\nhomem rei mulher rainha\nrei homem rainha mulher\n: other\nhomem rei mulher lisboa\n';

test.each([1, 8])('the interval of groups of %i like answers is the binomial one of the groups', (size) => {
  const answers = Int8Array.from({ length: 1000 * size }, (_, item) => Number(item < 300 * size));
  const groups = groupsBy([...answers.keys()].map((item) => Math.floor(item / size)));
  const { share, interval } = shareRight(groups, 1, answers);
  expect(share).toBe(0.3);
  expect(halfWidth(interval) / (1.96 * Math.sqrt((0.3 * 0.7) / 1000))).toBeCloseTo(1, 0.8);
});

test('a difference is taken on the items that both answered, with the p of a sign test', () => {
  const first = Int8Array.of(0, 0, 0, 0, 0, 0, 1, 1, -1, 1);
  const later = Int8Array.of(1, 1, 1, 1, 1, 1, 1, 1, 0, -1);
  const { versusFirst } = shareRight(groupsBy([...first.keys()]), 1, later, first);
  expect(versusFirst).toMatchObject({ difference: 6 / 8, p: 2 / 2 ** 6 });
});

test("unrelated judgements get the interval of Spearman's null distribution, which the seed decides", async () => {
  const [table, other] = [randomTable(800, 8), randomTable(800, 8, 2)];
  const pairs = Array.from({ length: 400 }, (_, pair) => [`w${pair}`, `w${400 + pair}`]);
  const file = scratch.file(pairs.map(([a, b]) => `${a} ${b} ${table.similarity(a, b)}\n`).join(''));
  const run = async (seed) =>
    (await evaluate({ vectors: [table, other, table], similarity: [file], seed })).systems.map(
      ({ similarity }) => similarity[0],
    );
  const [exact, unrelated, same] = await run(1);
  expect(exact).toMatchObject({ spearman: 1, interval: [1, 1] });
  expect(halfWidth(unrelated.interval) / (1.96 / Math.sqrt(399))).toBeCloseTo(1, 0.6);
  expect(unrelated.versusFirst.p).toBeLessThan(0.01);
  expect(same.versusFirst).toEqual({ difference: 0, interval: [0, 0], p: 1 });
  expect((await run(1))[1]).toEqual(unrelated);
  expect((await run(2))[1].interval).not.toEqual(unrelated.interval);
});

test('each file of several scores as it does alone, section by section', async () => {
  const sets = { analogies: [scratch.file(QUESTIONS)], purity: [scratch.file('rei_N homem_N lisboa_P\n')] };
  const tables = [tableOf(ROYALS), tableOf(ROYALS.slice(0, 5))];
  const { systems } = await evaluate({ vectors: tables, ...sets });
  for (const [index, vectors] of tables.entries())
    expect(systems[index]).toMatchObject(await evaluate({ vectors, ...sets }));
  expect(systems[1].analogies[0].sections).toMatchObject([
    { name: 'royal', accuracy: 1, answered: 2, total: 2 },
    { name: 'other', accuracy: null, answered: 0, total: 1, interval: null },
  ]);
});

test('on the common vocabulary, whatever its case and order, all have the same answers to choose from', async () => {
  const rival = ['imperatriz', [0.7, -0.29, 1, 0.07]];
  const shouted = ROYALS.map(([word, vector]) => [word.toUpperCase(), vector]).reverse();
  const options = {
    vectors: [tableOf([...ROYALS, rival]), scratch.file(asText(shouted.slice(1)))],
    analogies: [scratch.file('homem rei mulher rainha\nhomem rei mulher lisboa\n')],
  };
  const scoresOf = ({ systems }) => systems.map(({ analogies: [set] }) => [set.accuracy, set.answered]);
  expect(scoresOf(await evaluate(options))).toEqual([
    [0, 2],
    [1, 1],
  ]);
  const common = await evaluate({ ...options, common: true });
  expect(scoresOf(common)).toEqual([
    [1, 1],
    [1, 1],
  ]);
  expect(common.commonWords).toBe(5);
  const apart = { ...options, vectors: [tableOf(ROYALS), randomTable(3, 2)], common: true };
  await expect(evaluate(apart)).rejects.toThrow('no word in common');
});

test('a quick tagger tells vectors that know the parts of speech from noise', async () => {
  // In turn, since a tagger is also told a word's rank.
  const words = WORDS.N.flatMap((noun, index) => [noun, WORDS.ADJ[index]]);
  const noise = entriesOf(randomTable(words.length, 4)).map(([, vector], row) => [words[row], vector]);
  const telling = noise.map(([word, vector], row) => [word, vector.with(0, row % 2 ? 1 : -1)]);
  const { systems } = await evaluate({
    vectors: [tableOf(noise), tableOf(telling)],
    tagging: [scratch.file(asWordTag(toySentences(500)))],
    threads: 1,
  });
  const [blind, informed] = systems.map(({ tagging }) => tagging[0]);
  expect(informed.unknown.accuracy).toBeGreaterThan(0.9);
  expect(informed.unknown.versusFirst.p).toBeLessThan(0.001);
  for (const { unknown } of [blind, informed.withoutVectors]) expect(unknown.accuracy).toBeLessThan(0.85);
  expect(informed.trainingTokens / informed.total).toBeCloseTo(4, 0);
});

test('the command sets files side by side, and keeps the JSON of one file', () => {
  const [file, sets] = [scratch.file(asText(ROYALS)), ['--analogies', scratch.file(QUESTIONS)]];
  const { stdout } = halvec(['evaluate', file, '-', '--common', ...sets], {
    input: asText(ROYALS.slice(0, 5)),
  });
  expect(stdout).toMatch(/all questions +3 +(100.00 +100.00 to 100.00 +66.7% +){2}0.00\n/);
  const json = JSON.parse(halvec(['evaluate', file, ...sets, '--json']).stdout);
  expect(Object.keys(json)).toEqual(['analogies', 'similarity']);
});

test('a missing file is named before any work is done', async () => {
  const onProgress = () => expect.unreachable();
  const options = {
    vectors: [tableOf(ROYALS), scratch.path('absent')],
    analogies: [scratch.file(QUESTIONS)],
    onProgress,
  };
  await expect(evaluate(options)).rejects.toThrow('absent: no such file');
});
