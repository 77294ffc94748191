// The table has the features' rows, the three special rows of words, then the words'. While training, only the
// corpus's words have one, and it holds what is added to the word's mapped vector; stored, every word has the sum.

import { type Arrays, readerOf, under } from '../../../base/named-arrays.ts';
import { Matrix } from '../../../kernels/matrix.ts';
import type { NetworkKernels } from '../../../kernels/network.ts';
import { indexAccents, KnownWords } from '../../../morphology/known-words.ts';
import { storeWords, WordList } from '../../../vectors/word-list.ts';
import { EDGES, FeatureSet, LEFT, OTHER, RIGHT, SPECIAL_ROWS } from '../../features/feature-set.ts';
import type { Word } from '../../features/word.ts';
import { emptyByteRows, roundRows } from '../../model/byte-rows.ts';
import type { TrainingSetup } from '../../training/learner.ts';
import { Describer } from './describer.ts';
import { type GivenVectors, givenVectors } from './given-vectors.ts';
import type { Columns, NeuralSettings } from './method.ts';
import { findWord } from './spellings.ts';
import type { StyledCorpus } from './variants.ts';
import { chooseVocabulary, type Vocabulary } from './vocabulary.ts';

const WORDS_STORED_AT_ONCE = 1024;

/** One of the rows that add up to a token's input. Its arrays have an entry for each edge and form. */
export interface RowSlot {
  /** The row of the table, or -1. No two slots share a row. */
  rows: Int32Array;
  columns: Columns;
  /** How often the form is treated as if training had never met this row, and the row that it then takes. */
  dropRates: Float32Array;
  dropRow: number;
}

export interface TableLayout {
  slots: RowSlot[];
  firstWordRow: number;
  tableRows: number;
  /** The given vectors of the corpus's words, and the row among them of each edge and form, or -1. */
  vectors: { count: number; columns: number; rows: Int32Array };
}

/** Which rows of the table each form of a corpus has. */
export class EmbeddingTable {
  readonly describer: Describer;
  readonly #vocabulary: Vocabulary;
  readonly #lists: Arrays;
  /** For each of the corpus's forms, its place in the vocabulary, or -1. */
  readonly #places: Int32Array;
  readonly #features: FeatureSet;
  readonly #words: Word[];
  readonly #given: GivenVectors;
  readonly #firstWordRow: number;
  /** The corpus's words as places in the vocabulary, and for each place its row in training, or -1. */
  readonly #trained: number[];
  readonly #trainedRows: Int32Array;

  constructor(
    private readonly setup: TrainingSetup,
    private readonly settings: NeuralSettings,
    private readonly corpus: StyledCorpus,
  ) {
    const { text, analyser } = setup;
    this.#vocabulary = chooseVocabulary(setup, settings);
    const { keys, vectorRows } = this.#vocabulary;
    const list = WordList.from(keys);
    this.#lists = { ...storeWords('words', list), ...(settings.styled && indexAccents(keys)) };
    const known = new KnownWords(list, settings.styled ? readerOf(this.#lists) : undefined);
    this.describer = new Describer(settings, text, analyser, known);
    this.#words = corpus.forms.map((form) => this.describer.describe(form));
    const places = Int32Array.from(this.#words, ({ key }) =>
      findWord(key, (word) => list.indexOf(word), text.language, settings.words === 'mapped'),
    );
    this.#places = places;
    // A word that is left out of the vocabulary, or that only a variant capitalises, gets no row for its capitals.
    const written =
      corpus.ids.subarray(0, setup.examples.tokens.ids.length).reduce((last, id) => Math.max(last, id)) -
      EDGES;
    const admits = (template: number, form: number): boolean =>
      settings.features[template].kind !== 'form' || (places[form] >= 0 && form <= written);
    this.#features = FeatureSet.learn(settings.features, this.#words, admits);
    this.#given = givenVectors(setup, vectorRows, settings);
    this.#firstWordRow = this.#features.size + SPECIAL_ROWS;
    this.#trained = [...new Set(places)].filter((place) => place >= 0);
    this.#trainedRows = new Int32Array(keys.length).fill(-1);
    for (const [index, place] of this.#trained.entries())
      this.#trainedRows[place] = this.#firstWordRow + index;
  }

  /** The share of the corpus's tokens that have a vector. */
  get coverage(): number {
    const { length } = this.setup.examples.tokens.ids;
    const hasVector = (id: number): boolean => this.#vocabulary.vectorRows[this.#places[id - EDGES]] >= 0;
    return this.corpus.ids.subarray(0, length).filter(hasVector).length / length;
  }

  layOut(): TableLayout {
    const { features: templates, wordColumns, schedule } = this.settings;
    const features = this.#features;
    const firstWordRow = this.#firstWordRow;
    const rowOfWord = (place: number): number =>
      place < 0 ? features.size + OTHER : this.#trainedRows[place];
    const wordRows = Int32Array.from([
      features.size + LEFT,
      features.size + RIGHT,
      ...this.#places.map(rowOfWord),
    ]);
    const featureSlots = templates.map(({ kind, columns }, template) =>
      this.#slot(
        features.rowsOf(template, this.#words),
        columns,
        kind === 'form' ? schedule.wordDropout : schedule.featureDropout,
        features.specialRow(template, OTHER),
      ),
    );
    const count = this.#trained.length;
    return {
      slots: [...featureSlots, this.#slot(wordRows, [0, wordColumns], schedule.wordDropout, -1)],
      firstWordRow,
      tableRows: firstWordRow + count,
      vectors: {
        count,
        columns: this.#given.columns,
        rows: wordRows.map((row) => Math.max(-1, row - firstWordRow)),
      },
    };
  }

  writeVectors({ vectors }: { vectors: Matrix }): void {
    this.#given.write(vectors, this.#trained);
  }

  store(kernels: NetworkKernels, { values: table, map }: Record<'values' | 'map', Matrix>): Arrays {
    const { heap } = kernels;
    const count = this.#trainedRows.length;
    const rows = emptyByteRows(this.#firstWordRow + count, table.columns);
    roundRows(rows, 0, table.rowRange(0, this.#firstWordRow));
    heap.scoped(() => {
      const vectors = Matrix.reserve(heap, WORDS_STORED_AT_ONCE, this.#given.columns);
      const sums = Matrix.reserve(heap, WORDS_STORED_AT_ONCE, table.columns);
      const trainedRows = heap.copy(this.#trainedRows);
      for (let first = 0; first < count; first += WORDS_STORED_AT_ONCE) {
        const part = sums.rowRange(0, Math.min(WORDS_STORED_AT_ONCE, count - first));
        kernels.clear(vectors);
        this.#given.write(
          vectors,
          Array.from({ length: part.rows }, (_, row) => first + row),
        );
        kernels.multiply(part, vectors, map);
        kernels.gather(part, table, trainedRows.slice(first));
        roundRows(rows, this.#firstWordRow + first, part);
      }
    });
    return {
      ...storeWords('features', this.#features.values),
      ...this.#lists,
      unseen: Uint8Array.from(this.#trainedRows, (row) => Number(row < 0)),
      ...under('rows', rows),
    };
  }

  /** A row that `n` tokens have is dropped with probability `dropout / (dropout + n)`. */
  #slot(rows: Int32Array, columns: Columns, dropout: number, dropRow: number): RowSlot {
    const { counts } = this.corpus;
    const tokens = new Float64Array(this.#firstWordRow + this.#trained.length);
    for (const [form, row] of rows.subarray(EDGES).entries()) if (row >= 0) tokens[row] += counts[form];
    const dropRates = Float32Array.from(rows, (row) =>
      tokens[row] > 0 ? dropout / (dropout + tokens[row]) : 0,
    );
    return { rows, columns, dropRates, dropRow };
  }
}
