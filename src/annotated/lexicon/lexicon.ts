import type { ArrayOf, ArrayType, TypedArray } from '../../base/arrays.ts';
import type { ContainerFormat } from '../../io/container.ts';
import { capitalised, isCapitals } from '../../text/letter-case.ts';
import { WordList } from '../../vectors/word-list.ts';
import { type Automaton, valuesOf } from './automaton.ts';
import { applyEdit } from './edit.ts';

export const LEXICON_FORMAT: ContainerFormat = { kind: 'lexicon', version: 2 };

/** Begins a description that cuts its word: `+by+m` for `zrobiłbym`. */
export const CUT = '+';

/** A line of a dictionary that a form matches. */
export interface LexiconEntry {
  /** The form in the dictionary's letter case. */
  spelling: string;
  /** Places in the lexicon's `descriptions` and in its edits. */
  description: number;
  edit: number;
}

/** A compiled morphological dictionary. It keeps its source's tags, so one file serves any tagset. */
export class Lexicon {
  /** Each distinct tags column of the source. */
  readonly descriptions: WordList;
  readonly arrays: Record<string, TypedArray> = {};
  readonly #edits: WordList;
  readonly #automaton: Automaton;
  /** A description and an edit for each value of the automaton. */
  readonly #entries: Uint32Array;

  constructor(read: <T extends ArrayType>(name: string, type: T) => ArrayOf<T>) {
    const take: typeof read = (name, type) => {
      const array = read(name, type);
      this.arrays[name] = array;
      return array;
    };
    const words = (name: string): WordList =>
      WordList.from({ bytes: take(`${name}/bytes`, 'u8'), offsets: take(`${name}/offsets`, 'u32') });
    this.descriptions = words('descriptions');
    this.#edits = words('edits');
    this.#automaton = { labels: take('labels', 'u16'), targets: take('targets', 'u32') };
    this.#entries = take('entries', 'u32');
  }

  /** Whether any form holds a space. */
  get hasSpaces(): boolean {
    return this.#automaton.labels.includes(' '.charCodeAt(0));
  }

  /** A capital may be the sentence's or a heading's, so `Kraków` and `KRAKÓW` also match `kraków`. */
  lookUp(form: string): LexiconEntry[] {
    const lower = form.toLowerCase();
    const spellings = lower === form ? [form] : [form, lower];
    if (isCapitals(form) && capitalised(lower) !== form) spellings.splice(1, 0, capitalised(lower));
    const entries: LexiconEntry[] = [];
    for (const spelling of spellings) {
      for (const value of valuesOf(this.#automaton, spelling))
        entries.push({ spelling, description: this.#entries[2 * value], edit: this.#entries[2 * value + 1] });
    }
    return entries;
  }

  lemmaOf({ spelling, edit }: LexiconEntry): string {
    return applyEdit(spelling, this.#edits.at(edit)) ?? spelling;
  }
}
