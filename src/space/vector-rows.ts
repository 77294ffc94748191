// Which rows of a reduction go into the vector file, under what names and in what order.

import { writeSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { bytesOf } from '../base/arrays.ts';
import { type CountStore, termsPath, vocabularyPath } from '../counts/store.ts';
import { readTerms } from '../counts/terms/terms.ts';
import { packWords, readVocabulary } from '../counts/vocabulary.ts';
import type { Reduction, Vectors } from '../reduce/reduction.ts';
import type { VectorFileContents } from '../vectors/file.ts';
import { type PackedWords, WordList } from '../vectors/word-list.ts';

const VALUES_A_READ = 2 ** 18;

function joinWords(lists: PackedWords[]): PackedWords {
  const offsets = new Uint32Array(lists.reduce((count, list) => count + list.offsets.length - 1, 1));
  let filled = 0;
  for (const list of lists) {
    const first = offsets[filled];
    for (let word = 1; word < list.offsets.length; word++) offsets[++filled] = first + list.offsets[word];
  }
  return { bytes: Buffer.concat(lists.map(({ bytes }) => bytes)), offsets };
}

/** The rows at `order`. They need not fit in memory, so each is put in its place in a file. */
async function* reordered(
  vectors: Vectors,
  order: number[],
  count: number,
  path: string,
): AsyncGenerator<Float32Array> {
  const { dimensions } = vectors;
  const rowBytes = dimensions * Float32Array.BYTES_PER_ELEMENT;
  const places = new Int32Array(count).fill(-1);
  for (const [place, row] of order.entries()) places[row] = place;
  const file = await open(path, 'w+');
  try {
    let first = 0;
    for (const block of vectors.readRows()) {
      const [bytes, rows] = [bytesOf(block), block.length / dimensions];
      for (let start = 0, end = 1; start < rows; start = end++) {
        const place = places[first + start];
        if (place < 0) continue;
        while (end < rows && places[first + end] === place + end - start) end++;
        for (let at = start * rowBytes; at < end * rowBytes; )
          at += writeSync(file.fd, bytes, at, end * rowBytes - at, (place - start) * rowBytes + at);
      }
      first += rows;
    }
    const part = new Float32Array(VALUES_A_READ - (VALUES_A_READ % dimensions));
    for (let at = 0; at < order.length * dimensions; at += part.length) {
      const values = part.subarray(0, order.length * dimensions - at);
      await file.read(bytesOf(values), 0, values.byteLength, at * values.BYTES_PER_ELEMENT);
      yield values;
    }
  } finally {
    await file.close();
  }
}

/** Words and terms go together by falling frequency, as every reader of vectors expects. */
export function vectorRows(
  store: CountStore,
  reduction: Reduction,
  minCount: number,
  scratch: string,
): VectorFileContents & { frequencies: Float64Array } {
  const { dimensions, extraWords } = reduction;
  const vocabulary = readVocabulary(vocabularyPath(store.folder));
  const terms = store.terms && readTerms(termsPath(store.folder));
  const lists = [packWords(vocabulary.words, store.words), terms?.names ?? [], extraWords];
  const words = joinWords(lists.map(WordList.from));
  const frequencies = new Float64Array(words.offsets.length - 1);
  frequencies.set(vocabulary.frequencies);
  if (!terms) return { words, frequencies, dimensions, rows: reduction.readRows() };

  frequencies.set(terms.frequencies, store.words);
  for (const word of terms.replaced) frequencies[word] = 0;
  const firstExtra = frequencies.length - extraWords.length;
  const order = [...frequencies.keys()]
    .filter((row) => frequencies[row] >= minCount || row >= firstExtra)
    .sort((a, b) => frequencies[b] - frequencies[a]);
  return {
    words: WordList.from(words).select(order),
    frequencies: Float64Array.from(order, (row) => frequencies[row]),
    dimensions,
    rows: reordered(reduction, order, frequencies.length, join(scratch, 'ordered')),
  };
}
