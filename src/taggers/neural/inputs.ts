import type { WordList } from '../../vectors/word-list.ts';
import { readWords } from '../arrays.ts';
import { ByteRows } from '../byte-rows.ts';
import { FeatureSet, OTHER, SPECIAL_ROWS, wordOf } from '../features.ts';
import type { StoredTagger } from '../tagger.ts';
import type { NeuralSettings } from './settings.ts';
import { findWord } from './spellings.ts';

/** What a trained network receives for a token: the sum of its word's row and its features' rows. */
export class Inputs {
  readonly words: WordList;
  readonly #features: FeatureSet;
  readonly #rows: ByteRows;
  readonly #indexOf = (word: string): number => this.words.indexOf(word);

  constructor(private readonly stored: StoredTagger<NeuralSettings>) {
    this.words = readWords('words', stored.array);
    this.#features = new FeatureSet(stored.settings.features, readWords('features', stored.array));
    this.#rows = ByteRows.read('rows', stored.array);
  }

  addForm(target: Float32Array, offset: number, form: string): void {
    const { text, settings } = this.stored;
    const features = this.#features;
    const word = wordOf(form, text);
    const place = findWord(word.key, this.#indexOf, text.language, settings.words === 'mapped');
    this.#rows.addTo(target, offset, features.size + (place < 0 ? OTHER : SPECIAL_ROWS + place));
    for (let template = 0; template < features.templates.length; template++) {
      this.#rows.addTo(target, offset, features.rowOf(template, word));
    }
  }

  addEdge(target: Float32Array, offset: number, edge: number): void {
    const features = this.#features;
    this.#rows.addTo(target, offset, features.size + edge);
    for (let template = 0; template < features.templates.length; template++) {
      this.#rows.addTo(target, offset, features.specialRow(template, edge));
    }
  }
}
