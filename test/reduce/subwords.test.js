import { expect, test } from 'vitest';
import { build, loadVectors } from '../../src/index.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();

// A made-up language. A stem has its own topic words, and an ending follows its own particle.
const STEMS = [...'bcdfglmnprstvz'].flatMap((first) =>
  ['almut', 'ergip', 'ondef'].map((rest) => first + rest),
);
const ENDINGS = ['amos', 'eiro', 'ção', 'ável', 'ismo'];
/** They occur only in a list, where their contexts say nothing of them. */
const LISTED = ['balmutamos', 'cergipção', 'zondefismo'];
const random = randomStream(1);
const pick = (items) => Math.floor(random() * items.length);
const sentences = Array.from({ length: 6000 }, () => {
  const [stem, ending] = [pick(STEMS), pick(ENDINGS)];
  const word = STEMS[stem] + ENDINGS[ending];
  return LISTED.includes(word) ? 'ver também a lista' : `p${ending} ${word} t${stem} u${stem}`;
});
const text = [...sentences, ...LISTED.flatMap((word) => Array(5).fill(`ver ${word}`))].join('\n');

async function answersOf(preset) {
  const output = scratch.path();
  await build({ inputs: [scratch.file(text)], output, preset, dim: 60, threads: 1 });
  const vectors = await loadVectors(output);
  return LISTED.map((word) => {
    const [stem, ending] = [word.slice(0, 6), word.slice(6)];
    return vectors.analogy('fondefeiro', `fondef${ending}`, `${stem}eiro`, { k: 1 })[0].word;
  });
}

test('spelling places the words whose contexts do not', async () => {
  expect(await answersOf('subword')).toEqual(LISTED);
  expect((await answersOf('default')).filter((word) => LISTED.includes(word))).toEqual([]);
});

test.each([
  ['words that share no n-gram', 'a b c\nb c d\n'],
  ['two words', 'gato gatos\n'],
  ['one word', 'sim sim sim\n'],
  ['a very long word', `${'ab'.repeat(100)} ${'ab'.repeat(90)} 水 😀😀\n`],
])('%s get finite vectors', async (_, lines) => {
  const output = scratch.path();
  await build({
    inputs: [scratch.file(lines.repeat(5))],
    output,
    preset: 'subword',
    tokenized: true,
    threads: 1,
  });
  const vectors = await loadVectors(output);
  expect(vectors.size).toBe(new Set(lines.trim().split(/\s/)).size);
  expect(vectors.readRows().every(Number.isFinite)).toBe(true);
});
