// The table has the features' rows, the three special rows of words, then the words'. While training, only the
// words of a survey have one, and it holds what is added to the word's mapped vector; stored, every word has the sum.

import { type Arrays, readerOf, under } from '../../../base/named-arrays.ts';
import { Matrix } from '../../../kernels/matrix.ts';
import type { NetworkKernels } from '../../../kernels/network.ts';
import { indexAccents, KnownWords } from '../../../morphology/known-words.ts';
import { keyOf } from '../../../text/key.ts';
import { readWords, storeWords, WordList } from '../../../vectors/word-list.ts';
import {
  type FeatureKind,
  FeatureSet,
  LEFT,
  OTHER,
  RIGHT,
  SPECIAL_ROWS,
} from '../../features/feature-set.ts';
import type { Word } from '../../features/word.ts';
import { emptyByteRows, roundRows } from '../../model/byte-rows.ts';
import type { Examples } from '../../training/examples.ts';
import type { TrainingSetup } from '../../training/learner.ts';
import { Describer, type StyledForm } from './describer.ts';
import { type GivenVectors, givenVectors } from './given-vectors.ts';
import type { Embedding } from './layers/embedding.ts';
import type { NeuralSettings } from './method.ts';
import type { RowSlot, TableLayout } from './plan.ts';
import { findWord } from './spellings.ts';
import { chooseVocabulary } from './vocabulary.ts';

const WORDS_STORED_AT_ONCE = 1024;

/** The forms that training can be expected to meet. */
export interface Survey {
  forms: StyledForm[];
  /** In an epoch. */
  counts: Float64Array;
  /** Whether a form's features may have rows: all but that of its capitals, or that too. */
  admits(form: number, kind: FeatureKind): boolean;
  /** Raw text, whose words the vocabulary takes in. */
  sample?: Examples;
}

/** Which rows of the table each form has. */
export class EmbeddingTable {
  readonly describer: Describer;
  readonly features: FeatureSet;
  readonly layout: TableLayout;
  readonly #words: WordList;
  readonly #lists: Arrays;
  readonly #vectorRows: Int32Array;
  readonly #given: GivenVectors;
  /** For each word of the vocabulary, its row in training, or -1. */
  readonly #trainedRows: Int32Array;

  constructor(
    private readonly setup: TrainingSetup,
    private readonly settings: NeuralSettings,
    survey: Survey,
  ) {
    const { text, analyser, init } = setup;
    const vocabulary = chooseVocabulary(setup, settings, survey.sample);
    this.#words = WordList.from(vocabulary.keys);
    this.#vectorRows = vocabulary.vectorRows;
    this.#given = givenVectors(setup, vocabulary, settings);
    this.#lists = {
      ...storeWords('words', this.#words),
      ...(settings.styled && indexAccents(vocabulary.keys)),
    };
    const known = new KnownWords(this.#words, settings.styled ? readerOf(this.#lists) : undefined);
    this.describer = new Describer(settings, text, analyser, known);

    const words = survey.forms.map((form) => this.describer.describe(form));
    const places = words.map(({ key }) => this.#placeOf(key));
    const admits = (template: number, form: number): boolean => {
      const { kind } = settings.features[template];
      // A word that is left out of the vocabulary keeps no row under another name.
      return survey.admits(form, kind) && (kind !== 'form' || places[form] >= 0);
    };
    this.features = FeatureSet.learn(
      settings.features,
      words,
      admits,
      init && readWords('features', init.array),
    );
    this.#trainedRows = new Int32Array(this.#words.length).fill(-1);
    let rows = this.firstWordRow;
    for (const place of places)
      if (place >= 0 && this.#trainedRows[place] < 0) this.#trainedRows[place] = rows++;
    this.layout = this.#layOut(rows, this.#rowsOfWords(words), survey.counts);
  }

  get firstWordRow(): number {
    return this.features.size + SPECIAL_ROWS;
  }

  /** The share of the corpus's tokens that have a vector, of those with letters. */
  get coverage(): number {
    const { examples, text } = this.setup;
    let [covered, all] = [0, 0];
    for (const [place, form] of examples.forms.entries()) {
      if (!/\p{L}/u.test(form)) continue;
      all += examples.counts[place];
      if (this.#vectorRows[this.#placeOf(keyOf(form, text))] >= 0) covered += examples.counts[place];
    }
    return covered / (all || 1);
  }

  /** For each form: its row in each slot, or -1, then its word's place among the vectors. */
  rowsOf(forms: StyledForm[]): Int32Array {
    return this.#rowsOfWords(forms.map((form) => this.describer.describe(form)));
  }

  /** The same for what lies before a sentence, and after it. */
  rowsOfEdges(): number[] {
    const { features } = this;
    return [LEFT, RIGHT].flatMap((edge) => [
      ...features.templates.map((_, template) => features.specialRow(template, edge)),
      features.size + edge,
      -1,
    ]);
  }

  writeVectors({ vectors }: Embedding): void {
    this.#given.write({ values: vectors.values.view(), scales: vectors.scales.view() });
  }

  store(kernels: NetworkKernels, embedding: Embedding): Arrays {
    const { heap } = kernels;
    const table = embedding.values;
    const count = this.#words.length;
    const rows = emptyByteRows(this.firstWordRow + count, table.columns);
    roundRows(rows, 0, table.rowRange(0, this.firstWordRow));
    heap.scoped(() => {
      const vectors = Matrix.reserve(heap, WORDS_STORED_AT_ONCE, this.#given.columns);
      const sums = Matrix.reserve(heap, WORDS_STORED_AT_ONCE, table.columns);
      const trainedRows = heap.copy(this.#trainedRows);
      const places = heap.copy(Int32Array.from(this.#trainedRows.keys()));
      for (let first = 0; first < count; first += WORDS_STORED_AT_ONCE) {
        const part = sums.rowRange(0, Math.min(WORDS_STORED_AT_ONCE, count - first));
        embedding.mapVectors(part, vectors.rowRange(0, part.rows), places.slice(first));
        kernels.gather(part, table, trainedRows.slice(first));
        roundRows(rows, this.firstWordRow + first, part);
      }
    });
    const inherited = this.setup.init?.array('unseen', 'u8');
    return {
      ...storeWords('features', this.features.values),
      ...this.#lists,
      unseen: Uint8Array.from(this.#trainedRows, (row, place) => Number(row < 0 && inherited?.[place] !== 0)),
      ...under('rows', rows),
    };
  }

  #placeOf(key: string): number {
    return findWord(
      key,
      (word) => this.#words.indexOf(word),
      this.setup.text.language,
      this.settings.words === 'mapped',
    );
  }

  #rowsOfWords(words: Word[]): Int32Array {
    const { features } = this;
    const templates = features.templates.length;
    const rows = new Int32Array(words.length * (templates + 2));
    let at = 0;
    for (const word of words) {
      for (let template = 0; template < templates; template++) rows[at++] = features.rowOf(template, word);
      const place = this.#placeOf(word.key);
      rows[at++] = place < 0 ? features.size + OTHER : this.#trainedRows[place];
      rows[at++] = place;
    }
    return rows;
  }

  /** A row that `n` tokens have is dropped with probability `dropout / (dropout + n)`. */
  #layOut(tableRows: number, formRows: Int32Array, counts: Float64Array): TableLayout {
    const { features: templates, words, wordColumns, schedule } = this.settings;
    const dropRates = new Float32Array(tableRows);
    const tokens = new Float64Array(tableRows);
    const slots = [...templates, undefined].map((template, slot): RowSlot => {
      const dropout = !template || template.kind === 'form' ? schedule.wordDropout : schedule.featureDropout;
      const rows = new Set<number>();
      for (const [form, count] of counts.entries()) {
        const row = formRows[form * (templates.length + 2) + slot];
        if (row < 0) continue;
        tokens[row] += count;
        rows.add(row);
      }
      for (const row of rows) dropRates[row] = dropout / (dropout + tokens[row]) || 0;
      if (!template) return { columns: [0, wordColumns], dropRow: -1, noisyRows: [] };
      const edges = [LEFT, RIGHT].map((edge) => this.features.specialRow(slot, edge));
      return {
        columns: template.columns,
        dropRow: this.features.specialRow(slot, OTHER),
        noisyRows: words === 'mapped' ? [] : [...edges, ...rows],
      };
    });
    return { slots, dropRates, vectors: { count: this.#words.length, columns: this.#given.columns } };
  }
}
