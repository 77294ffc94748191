import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { build, compare, createClient } from '../../src/index.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { servers } from '../server/support.js';
import { halvec } from '../support/cli.js';
import { countNaively, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';
import { wordsOf } from './support.js';

const scratch = scratchFolder();
const start = servers();

/** Each paragraph keeps to one of eight topics, of eight words each. `rename` is given each word and a coin. */
function topics(seed, count, rename = (word) => word) {
  const random = randomStream(seed);
  const pick = () => Math.floor(8 * random());
  return Array.from({ length: count }, () => {
    const topic = 'abcdefgh'[pick()];
    return [...Array.from({ length: 8 }, () => rename(`${topic}${pick()}`, random() < 0.5)), '.'];
  });
}

const swap = (word, coin) => (coin && { a1: 'b2', b2: 'a1' }[word]) || word;
const texts = { before: topics(1, 1500), after: topics(2, 3000, swap) };
texts.grown = [...texts.before, ...topics(3, 60, swap)];
const [before, after, grown, again] = ['before', 'after', 'grown', 'again'].map((name) => scratch.path(name));

beforeAll(async () => {
  for (const [name, paragraphs] of Object.entries(texts)) {
    const inputs = [scratch.file(textOf(paragraphs))];
    await build({ inputs, output: scratch.path(name), dim: 8, threads: 1 });
    if (name === 'before') await build({ inputs, output: again, dim: 6, threads: 1 });
  }
});

const leaders = ({ moved }) => wordsOf(moved.slice(0, 2)).sort();

test('two spaces are scored by their counts, far above chance, with the contexts gained', async () => {
  const movement = await compare({ before, after });
  expect(movement).toMatchObject({ scoredBy: 'counts', sharedWords: 65, comparedWords: 64 });
  expect(leaders(movement)).toEqual(['a1', 'b2']);
  expect(movement.moved[1].score).toBeGreaterThan(2 * movement.moved[2].score);
  const { gained } = movement.moved.find(({ word }) => word === 'a1');
  expect(gained.map(({ word }) => word[0]).join('')).toBe('bbbbb');
  const { row } = countNaively(texts.after, { window: 5, minCount: 5 }).find(({ word }) => word === 'a1');
  const cells = Object.entries(row).filter(([key]) => key.includes(gained[0].word));
  expect(gained[0].counts).toEqual([0, cells.reduce((sum, [, count]) => sum + count, 0)]);
  const [reversed] = (await compare({ before: after, after: before, queries: ['A1'] })).words;
  expect(wordsOf(reversed.lost)).toEqual(wordsOf(gained));
});

test('a little more text shows its own change', async () => {
  expect(leaders(await compare({ before, after: grown }))).toEqual(['a1', 'b2']);
});

test('the command and the server say the same', async () => {
  expect(halvec(['compare', before, after]).stdout).toMatch(/gained +lost\n(a1|b2) +0\.\d{3} /);
  const client = createClient((await start({ vectors: [before, after] })).url);
  expect(await client.moved()).toEqual(await compare({ before, after }));
});

test('vectors decide for a plain table, for one text reduced twice, and where the counts are gone', async () => {
  const movement = await compare({ before, after: join(after, 'vectors.halvec') });
  expect([movement.scoredBy, ...leaders(movement)]).toEqual(['vectors', 'a1', 'b2']);
  expect((await compare({ before, after: again })).scoredBy).toBe('vectors');
  rmSync(join(grown, 'counts'), { recursive: true });
  expect((await compare({ before, after: grown })).scoredBy).toBe('vectors');
});
