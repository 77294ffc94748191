import { Matrix } from '../../kernels/matrix.ts';
import type { NetworkKernels } from '../../kernels/network.ts';
import type { WordList } from '../../vectors/word-list.ts';
import { readerUnder, readWords } from '../arrays.ts';
import { BATCH_TOKENS } from '../batching.ts';
import { type AddRows, openByteRows } from '../byte-rows.ts';
import { FeatureSet, LEFT, OTHER, RIGHT, SPECIAL_ROWS } from '../features.ts';
import type { Forms, StoredTagger } from '../tagger.ts';
import type { Word } from '../word.ts';
import { wordDescriber } from './readings.ts';
import type { NeuralSettings } from './settings.ts';
import { findWord } from './spellings.ts';

/** What a trained network receives for a token: the sum of its word's row and its features' rows. */
export class Inputs {
  readonly words: WordList;
  readonly #features: FeatureSet;
  readonly #describe: (form: string) => Word;
  readonly #addRows: AddRows;
  readonly #sums: Matrix;

  constructor(
    private readonly kernels: NetworkKernels,
    private readonly stored: StoredTagger<NeuralSettings>,
  ) {
    this.words = readWords('words', stored.array);
    this.#features = new FeatureSet(stored.settings.features, readWords('features', stored.array));
    this.#describe = wordDescriber(stored.text, stored.analyser);
    this.#addRows = openByteRows(kernels, readerUnder('rows', stored.array));
    this.#sums = Matrix.reserve(kernels.heap, BATCH_TOKENS, stored.settings.inputs);
  }

  /** A row for each of up to `BATCH_TOKENS` forms, valid until the next call. */
  ofForms(forms: Forms): Matrix {
    const { text, settings } = this.stored;
    const features = this.#features;
    const words = forms.map(this.#describe);
    const indexOf = (word: string): number => this.words.indexOf(word);
    const wordRows = words.map(({ key }) => {
      const place = findWord(key, indexOf, text.language, settings.words === 'mapped');
      return place < 0 ? OTHER : SPECIAL_ROWS + place;
    });
    return this.#sum(wordRows, (template, index) => features.rowOf(template, words[index]));
  }

  /** The same for what lies before a sentence, and after it. */
  ofEdges(): Matrix {
    return this.#sum([LEFT, RIGHT], (template, edge) => this.#features.specialRow(template, edge));
  }

  #sum(wordRows: number[], featureRow: (template: number, index: number) => number): Matrix {
    const { size, templates } = this.#features;
    const sums = this.#sums.rowRange(0, wordRows.length);
    this.kernels.clear(sums);
    this.#addRows(sums, (index) => size + wordRows[index]);
    for (let template = 0; template < templates.length; template++)
      this.#addRows(sums, (index) => featureRow(template, index));
    return sums;
  }
}
