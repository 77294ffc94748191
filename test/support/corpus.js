import { readPartition } from '../../src/counts/partition.ts';
import { vocabularyPath } from '../../src/counts/store.ts';
import { readVocabulary } from '../../src/counts/vocabulary.ts';
import { randomStream } from '../../src/kernels/random.ts';

/** Paragraphs of Zipf-distributed words. Word `w<n>` is of class `n % classes`, and classes follow in a cycle. */
export function randomParagraphs({ paragraphs, words, length = 20, classes = 5, seed = 1 }) {
  const random = randomStream(seed);
  const word = (_, position) =>
    `w${Math.floor((words / classes) ** random() - 1) * classes + (position % classes)}`;
  return Array.from({ length: paragraphs }, () => Array.from({ length: 1 + random() * 2 * length }, word));
}

export const textOf = (paragraphs) => paragraphs.map((words) => `${words.join(' ')}\n`).join('');

/** The same text with a name, a collocation, and a word that is also written with a capital. */
export const withNames = (text) =>
  text
    .replace(/\bw11\b/g, 'Rio de Janeiro')
    .replace(/\bw12\b/g, 'buraco negro')
    .replace(/\bw13\b/g, 'Porto')
    .replace(/\bw16\b/g, 'porto');

/** The plain counter: each word's frequency, and its row as a map from `<left` or `>right` to a count. */
export function countNaively(paragraphs, { window, minCount }) {
  const frequencies = new Map();
  for (const word of paragraphs.flat()) frequencies.set(word, (frequencies.get(word) ?? 0) + 1);
  const ranked = [...frequencies]
    .filter(([, frequency]) => frequency >= minCount)
    .sort(([a, first], [b, second]) => second - first || Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const rows = new Map(ranked.map(([word]) => [word, {}]));
  for (const words of paragraphs) {
    for (const [position, word] of words.entries()) {
      for (let distance = 1; distance <= window; distance++) {
        const next = words[position + distance];
        if (!rows.has(word) || !rows.has(next)) continue;
        rows.get(word)[`>${next}`] = (rows.get(word)[`>${next}`] ?? 0) + window - distance + 1;
        rows.get(next)[`<${word}`] = (rows.get(next)[`<${word}`] ?? 0) + window - distance + 1;
      }
    }
  }
  return ranked.map(([word, frequency]) => ({ word, frequency, row: rows.get(word) }));
}

export function decodeVarints(bytes) {
  const values = [];
  let [value, scale] = [0, 1];
  for (const byte of bytes) {
    value += (byte & 0x7f) * scale;
    scale *= 128;
    if (byte > 0x7f) continue;
    values.push(value);
    [value, scale] = [0, 1];
  }
  return values;
}

/** A store in the shape that `countNaively` gives, decoded without the kernels. */
export async function readStore({ folder, partitions }) {
  const vocabulary = readVocabulary(vocabularyPath(folder));
  const words = Buffer.from(vocabulary.words).toString().split(' ');
  const entries = [];
  for (const partition of partitions) {
    for await (const rows of readPartition(partition)) {
      for (const values of rows.map(decodeVarints)) {
        const row = {};
        for (let at = 0, column = 0; at < values.length; at += 2) {
          column += values[at];
          row[`${'<>'[column % 2]}${words[column >> 1]}`] = values[at + 1];
        }
        entries.push({ word: words[entries.length], frequency: vocabulary.frequencies[entries.length], row });
      }
    }
  }
  return entries;
}
