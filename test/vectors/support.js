import { randomStream } from '../../src/kernels/random.ts';
import { VectorTable } from '../../src/vectors/table.ts';

export function randomTable(size, dimensions, seed = 1, labels = {}) {
  const random = randomStream(seed);
  const rows = Float32Array.from({ length: size * dimensions }, () => random() - 0.5);
  const words = Array.from({ length: size }, (_, row) => `w${row}`);
  return new VectorTable({ words, dimensions, rows, ...labels });
}

/** A table from pairs of a word and its vector. */
export function tableOf(entries, labels = {}) {
  const rows = Float32Array.from(entries.flatMap(([, vector]) => vector));
  const words = entries.map(([word]) => word);
  return new VectorTable({ words, dimensions: entries[0][1].length, rows, ...labels });
}

export const entriesOf = (table) => [...table.words].map((word, row) => [word, [...table.vectorAt(row)]]);

export const wordsOf = (neighbors) => neighbors.map(({ word }) => word);

export const ROYALS = [
  ['rei', [1, 1, 0, 0.1]],
  ['homem', [0, 1, 0, 0.1]],
  ['mulher', [0, 0, 1, 0.1]],
  ['rainha', [1, 0, 1, 0.1]],
  ['príncipe', [0.9, 1, 0, 0.4]],
  ['lisboa', [0, 0.1, 0, -1]],
];
