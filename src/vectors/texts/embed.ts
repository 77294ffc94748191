// A text's vector is the smooth-inverse-frequency mean of its words' unit vectors (Arora, Liang and Ma, 2017). The
// common direction comes from the table, not from the texts, so a text has one vector whatever is embedded with it.
import { sumOf } from '../../base/arrays.ts';
import { mustBe } from '../../base/errors.ts';
import { Heap } from '../../kernels/heap.ts';
import { LineSums } from '../../kernels/line-sums.ts';
import type { TextSettings } from '../../text/settings.ts';
import { formIn, TokenEncoder } from '../../text/token-encoder.ts';
import { unitVector } from '../rows.ts';
import { checkTables, type VectorTable } from '../table.ts';

export interface Embedding {
  /** Of length 1, or all zeros if `words` is 0. */
  vector: Float32Array;
  /** How many of the text's tokens had a vector. */
  words: number;
}

/** A word that makes up this share of all text has half the weight of a rare one. */
const SMOOTHING = 1e-4;
/** The common direction is that of a text made of so many of the most frequent words. */
const COMMON_WORDS = 20_000;
const BATCH = { texts: 4096, characters: 2 ** 18 };
/** Past this, what was learnt of words is forgotten. */
const MAX_BYTES = 2 ** 30;
const NEUTRAL: TextSettings = { language: 'und', foldDigits: false, tokenized: false };
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const EULER = 0.5772;
const UTF8 = new TextEncoder();
const LINE_FEED = 10;

/** Each row's share of all text. A table without counts is taken to follow Zipf's law. */
function sharesOf({ frequencies: all, words, size, text }: VectorTable): (row: number) => number {
  // A phrase's tokens are counted as its words too.
  const frequencies = text?.phrases
    ? all?.map((count, row) => (words.at(row).includes(' ') ? 0 : count))
    : all;
  const total = frequencies?.reduce((sum, frequency) => sum + frequency, 0);
  if (frequencies && total) return (row) => frequencies[row] / total;
  return (row) => 1 / ((row + 1) * (Math.log(size) + EULER));
}

function dot(first: Float32Array, second: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index];
  return sum;
}

class Embedder {
  readonly heap = new Heap();
  readonly #encoder: TokenEncoder;
  readonly #sums: LineSums;
  readonly #shareOf: (row: number) => number;
  readonly #common: Float32Array;
  readonly #bytes = new Uint8Array(4 * BATCH.characters);

  constructor(private readonly table: VectorTable) {
    this.#encoder = new TokenEncoder(this.heap, table.text ?? NEUTRAL, table.text?.cased);
    this.#sums = new LineSums(this.heap, table.dimensions, table.size);
    this.#shareOf = sharesOf(table);
    this.#common = this.#commonDirection();
  }

  embed(texts: readonly string[]): Embedding[] {
    const ids = this.#encoder.encode(this.#asLines(texts));
    const newKeys = new TextDecoder()
      .decode(this.#encoder.keys.words(this.#sums.size))
      .split(' ')
      .slice(0, -1);
    this.#sums.add(newKeys.map((key) => this.#wordOf(formIn(key))));
    const { dimensions } = this.table;
    const vectors = new Float32Array(texts.length * dimensions);
    let start = 0;
    return this.#sums.sum(ids, texts.length, (sum, words) => {
      const vector = vectors.subarray(start, start + dimensions);
      start += dimensions;
      this.#finish(sum, vector);
      return { vector, words };
    });
  }

  /** In UTF-8, valid until the next call. Joining the strings first would copy them twice more. */
  #asLines(texts: readonly string[]): Uint8Array {
    const room = sumOf(texts, ({ length }) => 3 * length + 1);
    const bytes = room > this.#bytes.length ? new Uint8Array(room) : this.#bytes;
    let end = 0;
    for (const text of texts) {
      end += UTF8.encodeInto(text.replaceAll('\n', ' '), bytes.subarray(end)).written;
      bytes[end++] = LINE_FEED;
    }
    return bytes.subarray(0, end - 1);
  }

  #wordOf(form: string) {
    if (!LETTER_OR_DIGIT.test(form)) return undefined;
    const row = this.table.indexOf(form);
    if (row >= 0) return this.#weighted(this.table.vectorAt(row), this.#shareOf(row));
    const inferred = this.table.infers ? this.table.find(form) : undefined;
    return inferred && this.#weighted(inferred, 0);
  }

  #weighted(row: Float32Array, share: number) {
    const length = Math.sqrt(dot(row, row));
    return length > 0 ? { row, weight: SMOOTHING / (SMOOTHING + share) / length } : undefined;
  }

  #commonDirection(): Float32Array {
    const { dimensions, size } = this.table;
    const rows = this.table.readRows(0, Math.min(size, COMMON_WORDS));
    const sum = new Float64Array(dimensions);
    for (let start = 0; start < rows.length; start += dimensions) {
      const share = this.#shareOf(start / dimensions);
      const weight = share * (this.#weighted(rows.subarray(start, start + dimensions), share)?.weight ?? 0);
      for (let index = 0; index < dimensions; index++) sum[index] += weight * rows[start + index];
    }
    return new Float32Array(unitVector(sum));
  }

  #finish(sum: Float32Array, target: Float32Array): void {
    const common = this.#common;
    const along = dot(sum, common);
    let squares = 0;
    for (let index = 0; index < target.length; index++) {
      const value = Math.fround(sum[index] - along * common[index]);
      target[index] = value;
      squares += value * value;
    }
    const scale = 1 / (Math.sqrt(squares) || 1);
    for (let index = 0; index < target.length; index++) target[index] *= scale;
  }
}

const embedders = new WeakMap<VectorTable, Embedder>();

function embedderOf(table: VectorTable): Embedder {
  const kept = embedders.get(table);
  const embedder = kept && kept.heap.usedBytes <= MAX_BYTES ? kept : new Embedder(table);
  embedders.set(table, embedder);
  return embedder;
}

/** A vector for each text. Punctuation, and words that the table lacks, do not count. */
export function embedTexts(table: VectorTable, texts: readonly string[]): Embedding[] {
  checkTables(table);
  if (!Array.isArray(texts)) throw mustBe('the texts', 'an array of strings', texts);
  const embeddings: Embedding[] = [];
  for (let start = 0, end = 0; start < texts.length; start = end) {
    const last = Math.min(texts.length, start + BATCH.texts);
    for (let characters = 0; end < last && characters < BATCH.characters; end++) {
      if (typeof texts[end] !== 'string') throw mustBe(`text ${end + 1}`, 'a string', texts[end]);
      characters += texts[end].length;
    }
    embeddings.push(...embedderOf(table).embed(texts.slice(start, end)));
  }
  return embeddings;
}
