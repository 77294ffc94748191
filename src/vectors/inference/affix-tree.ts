import { bare } from '../../text/accents.ts';
import type { Letters } from '../word-list.ts';

/** Where a word is read from. Accents and case rarely change a stem, so a beginning is always read without. */
export type Edge = 'beginning' | 'ending' | 'bare ending';

/** A letter of the word between `start` and `end` of a text. */
function letterAt(edge: Edge, text: string, start: number, end: number, depth: number): number {
  const unit = text.charCodeAt(edge === 'beginning' ? start + depth : end - 1 - depth);
  return edge === 'ending' ? unit : bare(unit);
}

/** How many letters two words have in common at an edge. */
export function sharedLetters(edge: Edge, a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let depth = 0;
  while (depth < most && letterAt(edge, a, 0, a.length, depth) === letterAt(edge, b, 0, b.length, depth))
    depth++;
  return depth;
}

/** The words that have one beginning, or one ending. They are `rows` from `start` to `end`, the more frequent first. */
export interface Affix {
  /** The one that it has over its parent. */
  letter: number;
  rows: Uint32Array;
  start: number;
  end: number;
  longer: Affix[] | undefined;
}

/** Stands for the next letter of a word that has no more. */
const NO_LETTER = 2 ** 16;

/** A trie of the words' beginnings or endings. It grows only where it is walked, so one word is quick. */
export class AffixTree {
  readonly #root: Affix;
  /** The rows of all the affixes of one length share an array, in which each lies within its parent's stretch. */
  readonly #rowsByDepth: Uint32Array[] = [];
  readonly #nextLetters: Int32Array;
  /** For each letter, its count and then where its next row goes. All zeros between splits. */
  readonly #places = new Int32Array(NO_LETTER + 1);

  constructor(
    private readonly letters: Letters,
    private readonly edge: Edge,
    rows: Uint32Array,
  ) {
    this.#root = { letter: NO_LETTER, rows, start: 0, end: rows.length, longer: undefined };
    this.#nextLetters = new Int32Array(rows.length);
  }

  /** The affixes of a word, from the empty one to the longest that any word has. */
  affixesOf(word: string): Affix[] {
    const affixes = [this.#root];
    for (let depth = 0; depth < word.length; depth++) {
      const next = this.#step(affixes[depth], word, depth);
      if (!next) break;
      affixes.push(next);
    }
    return affixes;
  }

  /** The longest affix of a word that at least `fewest` words have. */
  longestOf(word: string, fewest: number): Affix {
    let affix = this.#root;
    for (let depth = 0; depth < word.length; depth++) {
      const next = this.#step(affix, word, depth);
      if (!next || next.end - next.start < fewest) break;
      affix = next;
    }
    return affix;
  }

  #step(affix: Affix, word: string, depth: number): Affix | undefined {
    affix.longer ??= this.#split(affix, depth);
    const letter = letterAt(this.edge, word, 0, word.length, depth);
    for (let index = 0; index < affix.longer.length; index++) {
      if (affix.longer[index].letter === letter) return affix.longer[index];
    }
    return undefined;
  }

  /** A counting sort by the next letter, in short methods, which V8 optimises sooner than a long one. */
  #split(affix: Affix, depth: number): Affix[] {
    this.#rowsByDepth[depth] ??= new Uint32Array(affix.rows.length);
    const rows = this.#rowsByDepth[depth];
    const places = this.#places;
    const longer: Affix[] = [];
    let start = affix.start;
    for (const letter of this.#countLetters(affix, depth)) {
      const end = start + places[letter];
      longer.push({ letter, rows, start, end, longer: undefined });
      places[letter] = start;
      start = end;
    }
    this.#deal(affix, rows);
    for (const { letter } of longer) places[letter] = 0;
    return longer;
  }

  /** Returns the letters that occur. */
  #countLetters({ rows, start, end }: Affix, depth: number): number[] {
    const { text, starts } = this.letters;
    const found: number[] = [];
    for (let at = start; at < end; at++) {
      const first = starts[rows[at]];
      const last = starts[rows[at] + 1];
      const letter = last - first > depth ? letterAt(this.edge, text, first, last, depth) : NO_LETTER;
      this.#nextLetters[at] = letter;
      if (this.#places[letter]++ === 0) found.push(letter);
    }
    return found;
  }

  #deal({ rows, start, end }: Affix, sorted: Uint32Array): void {
    for (let at = start; at < end; at++) sorted[this.#places[this.#nextLetters[at]]++] = rows[at];
  }
}
