// The survey's inputs, in usual and in awkward shapes, from text that nothing was tuned to.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomStream } from '../../src/kernels/random.ts';
import { freshPath, openingOf } from './harness.js';

const LONG_WORDS = 10;
const DIMENSIONS = 50;

const listOf = (count, item, separator = '\n') =>
  `${Array.from({ length: Math.ceil(count) }, (_, index) => item(index)).join(separator)}\n`;

/** Fills a folder with inputs, each `size` times its usual length. */
export function surveyInputs(size) {
  const folder = freshPath(`survey-${size}`);
  const random = randomStream(1);
  const text = openingOf('text/pt/machado.txt', 1e6 * size);
  const news = text.slice(0, 2e5 * size);
  const tagged = openingOf('tagged/macmorpho-v3/train.txt', 1e5 * size);
  const words = [...new Set(text.toLowerCase().match(/\p{L}+/gu))];
  const letters = news.toLowerCase().replace(/\P{L}/gu, '');
  const longWord = (index) => letters.slice(index, index + letters.length / LONG_WORDS);
  const piece = (index) => news.slice(100 * index, 100 * (index + 1));
  const rows = Math.ceil(1e4 * size);
  const numbers = () => listOf(DIMENSIONS, () => (random() - 0.5).toFixed(3), ' ');
  const anyWord = () => `w${Math.floor(random() * Math.min(rows, 1000))}`;
  const files = {
    'text.txt': text,
    'news.txt': news,
    'one-line.txt': text.replace(/\P{L}+/gu, ' '),
    'one-sentence.txt': news.replace(/\P{L}+/gu, ' '),
    'long-words.txt': listOf(5 * LONG_WORDS, (index) => `${longWord(index)} de o`),
    'tagged.txt': tagged,
    'tagged-line.txt': tagged.replace(/\n(?!$)/g, ' '),
    'tagged-long-words.txt': listOf(LONG_WORDS, (index) => `${longWord(index)}_N de_PREP o_ART`),
    'many-tags.txt': tagged.replace(/(\p{L})_\S+/gu, (token, letter) => token + letter.codePointAt(0)),
    'lexicon.tsv': listOf(5e4 * size, (index) => `${words[index % words.length]}${index >> 8}\tser\tV`),
    'overrides.tsv': listOf(5e3 * size, (index) => `${words[index % 100]} de ${index}\t_\tN`),
    'records.csv': `id,text\n${listOf(2e3 * size, (index) => `${index},"${piece(index).replaceAll('"', '""')}"`)}`,
    'vectors.txt': `${rows} ${DIMENSIONS}\n${listOf(rows, (row) => `w${row} ${numbers()}`, '')}`,
    'analogies.txt': `: all\n${listOf(100, () => [anyWord(), anyWord(), anyWord(), anyWord()].join(' '))}`,
  };
  for (let index = 0; index < 500 * size; index++) files[`files/${index}.txt`] = piece(index);
  mkdirSync(join(folder, 'files'), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}
