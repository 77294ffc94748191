import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createClient, embed, embedTexts, loadVectors, similarity } from '../../src/index.ts';
import { save, servers } from '../server/support.js';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { ROYALS, randomTable, tableOf } from './support.js';

const scratch = scratchFolder();
const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const unit = (vector) => Array.from(vector, (value) => value / (Math.hypot(...vector) || 1));

function plainEmbedding(table, rows) {
  const total = table.frequencies.reduce((sum, count) => sum + count);
  const sumOf = (terms) =>
    terms.reduce((sum, [row, times]) => {
      const weight = times / (1 + table.frequencies[row] / total / 1e-4);
      return unit(table.vectorAt(row)).map((value, at) => sum[at] + weight * value);
    }, new Array(table.dimensions).fill(0));
  const common = unit(sumOf([...table.frequencies.entries()]));
  const sum = sumOf(rows.map((row) => [row, 1]));
  return unit(sum.map((value, at) => value - dot(sum, common) * common[at]));
}

test('is the weighted mean without the common direction, whatever else is embedded', () => {
  const texts = fc.array(fc.array(fc.nat(39), { maxLength: 9 }), { maxLength: 6 });
  const frequencies = Float64Array.from({ length: 40 }, (_, row) => Math.ceil(1e6 / (row + 1) ** 3));
  const check = (dimensions, batches) => {
    const table = randomTable(40, dimensions, dimensions, { frequencies });
    for (const batch of batches) {
      const written = batch.map((rows) => rows.map((row) => `W${row},\r\nunknown`).join(' '));
      for (const [at, { vector, words }] of embedTexts(table, written).entries()) {
        expect(words).toBe(batch[at].length);
        expect([...vector]).toEqual(
          plainEmbedding(table, batch[at]).map((value) => expect.closeTo(value, 4)),
        );
      }
    }
  };
  fc.assert(fc.property(fc.integer({ min: 3, max: 21 }), fc.array(texts, { maxLength: 3 }), check), {
    numRuns: 30,
  });
});

const royals = tableOf([...ROYALS, ['!', [1, 0, 0, 0]], ['são paulo', [0, 0.2, 0, -1]]]);
const vectorOf = (text) => [...embedTexts(royals, [text])[0].vector];
const path = await save(royals, scratch.path('royals.halvec'));

test('punctuation alone gives zeros, and what is no text is refused', () => {
  expect(vectorOf('xyz!')).toEqual([0, 0, 0, 0]);
  expect(() => embedTexts(royals, 'rei')).toThrow('an array of strings');
  expect(() => embedTexts(royals, ['rei', 3])).toThrow('text 2');
});

test('an inferring table gives a misspelt word its vector', () => {
  expect([...embedTexts(royals.inferring(), ['principe'])[0].vector]).toEqual(
    vectorOf('príncipe').map((value) => expect.closeTo(value, 4)),
  );
});

describe('embed', () => {
  const parsed = (text) => text.trimEnd().split('\n').map(JSON.parse);
  async function linesOf(options) {
    const output = scratch.path();
    await embed({ vectors: path, output, ...options });
    return parsed(readFileSync(output, 'utf8'));
  }

  test('answers each line of standard input, a blank one too', () => {
    const { stdout, stderr } = halvec(['embed', path], { input: '\ufeffO rei.\r\n\r\nA rainha de Lisboa' });
    const lines = parsed(stdout);
    expect(lines.map(({ id, words }) => `${id} ${words}`)).toEqual(['1 1', '2 0', '3 2']);
    expect(lines[2].vector.map(Math.fround)).toEqual(vectorOf('rainha lisboa'));
    expect(stderr).toContain('which got zeros: 1');
  });

  test("keeps records' ids, and names the file of a line where there are several", async () => {
    const records = scratch.file('{"id":"a\\"","body":"rei\\nhomem"}\n{"body":"mulher"}\n');
    expect(await linesOf({ inputs: [records], textField: 'body' })).toMatchObject([
      { id: 'a"', words: 2 },
      { id: '2' },
    ]);
    const inputs = [scratch.file('rei\n'), scratch.file('homem\n')];
    expect((await linesOf({ inputs })).map(({ id }) => id)).toEqual(inputs.map((input) => `${input}:1`));
    await expect(linesOf({ inputs: [records] })).rejects.toThrow('`textField`');
  });

  test('writes a matrix that opens as vectors', async () => {
    const texts = Array.from({ length: 5000 }, (_, at) => `${ROYALS[at % 6][0]} e ${ROYALS[at % 5][0]}`);
    const output = scratch.path('texts.npy');
    const summary = await embed({ vectors: royals, inputs: texts.values(), output });
    expect(summary).toMatchObject({ texts: 5000, empty: 0, files: [output, scratch.path('texts.vocab')] });
    expect([...(await loadVectors(output)).vector('5000')]).toEqual(vectorOf(texts[4999]));
  });

  test('writes no JSON under the ending of another format', async () => {
    const options = { vectors: path, inputs: [scratch.file('rei\n')], output: scratch.path('texts.csv') };
    await expect(embed(options)).rejects.toThrow('End the output in .jsonl or .npy');
  });

  test('replaces neither its text nor its vectors', async () => {
    const input = scratch.file('rei\n');
    for (const output of [input, path])
      await expect(embed({ vectors: path, inputs: [input], output, to: 'jsonl' })).rejects.toThrow(
        'one of the inputs',
      );
  });
});

describe('similarity', () => {
  const of = (first, second, options) => similarity({ vectors: royals, first, second, ...options });

  test.each([
    ['O rei.', 'rainha'],
    ['Lisboa - a capital', 'homem e mulher'],
  ])('takes %s and %s for texts', async (first, second) => {
    const wanted = expect.closeTo(dot(vectorOf(first), vectorOf(second)), 5);
    expect(await of(first, second)).toEqual({ first, second, similarity: wanted, texts: true });
  });

  test('takes words, phrases and expressions for texts only when told to', async () => {
    expect((await of('São Paulo', 'rei - homem')).texts).toBeUndefined();
    await expect(of('rei - homem + mu lher', 'rainha')).rejects.toThrow('"mu lher" is not');
    expect((await of('Rei!', 'rei', { texts: true })).similarity).toBeCloseTo(1, 6);
  });

  test('names a text without a known word, and answers the other pairs', () => {
    const { stdout, stderr } = halvec(['similarity', path], { input: 'no one\trei\no rei\trei\n' });
    expect([stdout, stderr]).toEqual([
      'o rei\trei\t1.0000\t(texts)\n',
      expect.stringContaining('no word of "no one"'),
    ]);
  });
});

const start = servers();

test('the server embeds and compares texts', async () => {
  const client = createClient((await start({ vectors: [path] })).url);
  expect(await client.embed({ texts: ['O rei.', ''] })).toEqual([
    { vector: vectorOf('rei'), words: 1 },
    { vector: [0, 0, 0, 0], words: 0 },
  ]);
  expect(await client.similarity({ first: 'o rei', second: 'a rainha' })).toMatchObject({ texts: true });
});
