// A vector for a word that a table lacks, fitted on demand to the words that are spelt most like it.
// docs/vectors.md gives the method.
import type { Rows } from '../rows.ts';
import { MAX_LETTERS, TIGHT_OPERATOR } from '../spelling.ts';
import type { WordList } from '../word-list.ts';
import { type Affix, AffixTree } from './affix-tree.ts';
import { regressionWeights } from './regression.ts';
import { meantWord } from './slips.ts';

/** Words are taken from each edge, if they share at least so many letters there. */
const RELATIVES = { count: 8, letters: 2 };
/** An ending has a vector of its own if `fewest` words have it, `among` the first: the mean of a sample of them. */
const ENDING_WORDS = { among: 50_000, fewest: 14, sample: 24 };
/** A query is checked before it is searched for, and its words should be fitted once. */
const REMEMBERED = 4096;

interface Mean {
  /** Of the words' unit vectors. */
  vector: Float32Array;
  /** Of their lengths. */
  length: number;
}

function addScaled(sum: Float32Array, scale: number, vector: Float32Array): void {
  for (let index = 0; index < sum.length; index++) sum[index] += scale * vector[index];
}

function lengthOf(vector: Float32Array): number {
  let square = 0;
  for (let index = 0; index < vector.length; index++) square += vector[index] * vector[index];
  return Math.sqrt(square);
}

/** Adds `vector` as if its length were `scale`, and returns its real length. */
function addUnit(sum: Float32Array, scale: number, vector: Float32Array): number {
  const length = lengthOf(vector);
  if (length > 0) addScaled(sum, scale / length, vector);
  return length;
}

/** Adds the most frequent words of the longest affixes. */
function addRelatives(relatives: Set<number>, affixes: Affix[]): void {
  const enough = relatives.size + RELATIVES.count;
  for (let depth = affixes.length - 1; depth >= RELATIVES.letters; depth--) {
    const { rows, start, end } = affixes[depth];
    for (let at = start; at < end; at++) if (relatives.add(rows[at]).size === enough) return;
  }
}

export class Inference {
  readonly #beginnings: AffixTree;
  readonly #endings: AffixTree;
  readonly #means = new Map<Affix, Mean>();
  readonly #recent = new Map<string, Float32Array | undefined>();

  constructor(
    private readonly words: WordList,
    private readonly rows: Rows,
    paddingRows: number[],
  ) {
    const wordRows = new Uint32Array(words.length - paddingRows.length);
    for (let row = 0, at = 0; row < words.length; row++) if (!paddingRows.includes(row)) wordRows[at++] = row;
    this.#beginnings = new AffixTree(words.letters, 'beginning', wordRows);
    this.#endings = new AffixTree(words.letters, 'ending', wordRows.subarray(0, ENDING_WORDS.among));
  }

  /** Nothing for what is not one word, or is like no known word. The caller must not change the vector. */
  vectorOf(word: string): Float32Array | undefined {
    if (word.length > MAX_LETTERS || /\s/.test(word) || TIGHT_OPERATOR.test(word)) return undefined;
    if (this.#recent.size === REMEMBERED) this.#recent.clear();
    if (!this.#recent.has(word)) this.#recent.set(word, this.#infer(word));
    return this.#recent.get(word);
  }

  #infer(word: string): Float32Array | undefined {
    const edges = [this.#beginnings.affixesOf(word), this.#endings.affixesOf(word)];
    if (edges.every((affixes) => affixes.length === 1)) return undefined;
    const meant = meantWord(word, edges, this.words);
    if (meant?.isSure) return this.#vectorAt(meant.row);
    const relatives = new Set<number>();
    for (const affixes of edges) addRelatives(relatives, affixes);
    const fitted = this.#fit(word, [...relatives]);
    if (meant) addUnit(fitted, lengthOf(fitted), this.#vectorAt(meant.row));
    const vector = new Float32Array(fitted.length);
    addUnit(vector, this.#meanOfEnding(word).length, fitted);
    return vector;
  }

  /** The ending gives the part of speech; the stem is in how the relatives differ from their own endings. */
  #fit(word: string, rows: number[]): Float32Array {
    const { text, starts } = this.words.letters;
    const relatives = Array.from(rows, (row) => text.slice(starts[row], starts[row + 1]));
    const sum = this.#meanOfEnding(word).vector.slice();
    const weights = regressionWeights(word, relatives);
    for (let index = 0; index < rows.length; index++) {
      const length = addUnit(sum, weights[index], this.#vectorAt(rows[index]));
      if (length > 0) addScaled(sum, -weights[index], this.#meanOfEnding(relatives[index]).vector);
    }
    return sum;
  }

  #meanOfEnding(word: string): Mean {
    const ending = this.#endings.longestOf(word, ENDING_WORDS.fewest);
    return this.#means.get(ending) ?? this.#addMean(ending);
  }

  #addMean(ending: Affix): Mean {
    const rows = ending.rows.subarray(ending.start, ending.end);
    const count = Math.min(ENDING_WORDS.sample, rows.length);
    const step = rows.length / count;
    const mean = { vector: new Float32Array(this.rows.dimensions), length: 0 };
    for (let index = 0; index < count; index++) {
      mean.length += addUnit(mean.vector, 1 / count, this.#vectorAt(rows[Math.floor(index * step)])) / count;
    }
    this.#means.set(ending, mean);
    return mean;
  }

  #vectorAt(row: number): Float32Array {
    return this.rows.read(row, row + 1);
  }
}
