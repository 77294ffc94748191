import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { build, count, merge, reduce } from '../../src/index.ts';
import { readManifest } from '../../src/space/manifest.ts';
import { countNaively, randomParagraphs, readStore, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const shared = randomParagraphs({ paragraphs: 20, words: 400, seed: 9 });
const corpora = [1, 2].map((seed) => [
  ...randomParagraphs({ paragraphs: 300, words: 400, seed }),
  ...shared,
  Array(3).fill('frequent-only-in-the-sum'),
]);
const inputs = corpora.map((paragraphs) => scratch.file(textOf(paragraphs)));

const rowsOf = async (space) => readStore((await readManifest(space)).counts);

async function vectorsOf(space) {
  await reduce({ space, dim: 8 });
  return readFileSync(join(space, 'vectors.halvec')).toString('base64');
}

async function counted(files, options) {
  const output = scratch.path();
  await count({ inputs: files, output, ...options });
  return output;
}

test.each([{ cased: true }, { phrases: true }])(
  'with dedupe and %j, copies in another case give the same in any order',
  async (terms) => {
    const named = corpora[0].slice(0, 30).map((words) => [...words, 'Porto', 'Alegre', 'Norte']);
    const texts = [textOf(named), textOf(named).toLowerCase()];
    const files = texts.map((text, at) => scratch.file(text + textOf(corpora[at])));
    const options = { dedupe: true, ...terms };
    const whole = await counted(files, options);
    const merged = scratch.path();
    const spaces = [await counted([files[1]], options), await counted([files[0]], options)];
    await merge({ spaces, output: merged });
    expect((await vectorsOf(merged)) === (await vectorsOf(whole))).toBe(true);
    const { tokens } = (await readManifest(await counted(files, { dedupe: true }))).counts;
    expect((await readManifest(whole)).counts.tokens).toBe(tokens);
  },
);

describe.each([false, true])('with dedupe %s', (dedupe) => {
  test('adding and merging give what one count gives, from the spool alone', async () => {
    const whole = await counted(inputs, { dedupe });
    const copies = inputs.map((input) => scratch.file(readFileSync(input)));
    const [added, first, second] = [
      await counted([copies[0]], { dedupe }),
      await counted([copies[0]], { dedupe }),
      await counted([copies[1]], { dedupe }),
    ];
    rmSync(copies[0]);
    await count({ inputs: [copies[1]], output: added, add: true });
    rmSync(copies[1]);
    const merged = scratch.path();
    const { tokens } = await merge({ spaces: [second, first], output: merged });
    await merge({ spaces: [first, second], output: first });
    rmSync(second, { recursive: true });

    expect(tokens).toBe(corpora.flat(2).length);
    const rows = await rowsOf(whole);
    if (!dedupe) expect(rows).toEqual(countNaively(corpora.flat(), { window: 5, minCount: 5 }));
    const vectors = await vectorsOf(whole);
    for (const space of [added, merged, first])
      expect([await rowsOf(space), await vectorsOf(space)]).toEqual([rows, vectors]);
  });
});

test('shards of an endless line merge, in any order, to the counts of the whole', async () => {
  const words = randomParagraphs({ paragraphs: 30_000, words: 30 })
    .flat()
    .map((word) => word.padEnd(15, 'x'));
  const input = scratch.file(words.join(' '));
  const shards = [];
  for (const index of [4, 2, 3, 1]) shards.push(await counted([input], { shard: `${index}/4` }));
  const output = scratch.path();
  expect((await merge({ spaces: shards.slice(1, 3), output })).missingShards).toEqual(['1/4', '4/4']);
  await expect(reduce({ space: output })).rejects.toThrow(/lacks the shards 1\/4, 4\/4/);
  const merged = await merge({ spaces: [shards[0], output, shards[3]], output });
  expect(merged).toMatchObject({
    missingShards: undefined,
    inputs: [{ documents: 1, tokens: words.length }],
  });
  expect(await rowsOf(output)).toEqual(countNaively([words], { window: 5, minCount: 5 }));
  await expect(counted([input], { shard: '0/4' })).rejects.toThrow(/I from 1 to N/);
});

test('the same text is not taken twice, under any name', async () => {
  const output = await counted([inputs[0]]);
  const before = await readManifest(output);
  await expect(count({ inputs, output, add: true })).rejects.toThrow(/this file is already counted/);
  const zipped = scratch.file(gzipSync(readFileSync(inputs[0])));
  await expect(count({ inputs: [inputs[1], zipped], output, add: true })).rejects.toThrow(/already counted/);
  await expect(merge({ spaces: [output, output], output: scratch.path() })).rejects.toThrow(
    /already counted/,
  );
  expect(await readManifest(output)).toEqual(before);
});

test('a copy among small new files is noticed', async () => {
  const output = await counted([inputs[0]]);
  scratch.file(readFileSync(inputs[0]), 'batch/copy.txt');
  scratch.file(readFileSync(inputs[1]), 'batch/new.txt');
  await expect(count({ inputs: [scratch.path('batch')], output, add: true })).rejects.toThrow(
    /copy.txt: this text is already counted/,
  );
  await count({ inputs: [scratch.path('batch')], output, add: true, dedupe: true });
  expect(await rowsOf(output)).toEqual(await rowsOf(await counted(inputs, { dedupe: true })));
});

test.each([
  [{ lang: 'pl' }, /`lang` is pt for .* and pl for/],
  [{ tokenized: true }, /`tokenized` is off for .* and on for/],
  [{ foldDigits: true }, /`foldDigits` is off for .* and on for/],
  [{ window: 2 }, /`window` is 5 for .* and 2 for .* Give `window`/],
])('spaces that differ in %o are refused, with the difference named', async (options, message) => {
  const spaces = [await counted([inputs[0]]), await counted([inputs[1]], options)];
  await expect(merge({ spaces, output: scratch.path() })).rejects.toThrow(message);
  if (options.lang || options.tokenized) {
    await expect(count({ inputs: [inputs[1]], output: spaces[0], add: true, ...options })).rejects.toThrow(
      message,
    );
  } else {
    expect((await merge({ spaces, output: scratch.path(), ...options })).settings).toMatchObject(options);
  }
});

test('added text is read in the language of its space', async () => {
  const output = await counted([inputs[0]], { lang: 'pl' });
  expect((await build({ inputs: [inputs[1]], output, add: true, dim: 4 })).language).toBe('pl');
  expect((await rowsOf(output)).map(({ word }) => word)).toContain('-');
});
