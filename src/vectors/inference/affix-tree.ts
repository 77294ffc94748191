import { bare } from '../bare-letter.ts';
import type { Letters } from '../word-list.ts';

/** Reads the word between `start` and `end` of a text from one of its edges. */
export type Edge = (text: string, start: number, end: number, depth: number) => number;

/** Accents and case rarely change a stem, and often change an ending. */
export const BEGINNING: Edge = (text, start, _, depth) => bare(text.charCodeAt(start + depth));
export const ENDING: Edge = (text, _, end, depth) => text.charCodeAt(end - 1 - depth);

/** How many letters two words have in common at an edge. */
export function sharedLetters(edge: Edge, a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let depth = 0;
  while (depth < most && edge(a, 0, a.length, depth) === edge(b, 0, b.length, depth)) depth++;
  return depth;
}

/** The words that have one beginning, or one ending. */
export interface Affix {
  /** Rising, so the more frequent come first. */
  rows: number[];
  longer?: Map<number, Affix>;
}

/** A trie of the words' beginnings or endings. It grows only where it is walked, so one word is quick. */
export class AffixTree {
  readonly #root: Affix;

  constructor(
    private readonly letters: Letters,
    private readonly edge: Edge,
    rows: number[],
  ) {
    this.#root = { rows };
  }

  /** The affixes of a word, from the empty one to the longest that at least `fewest` words have. */
  affixesOf(word: string, fewest = 1): Affix[] {
    const affixes = [this.#root];
    for (let depth = 0; depth < word.length; depth++) {
      const affix = affixes[depth];
      affix.longer ??= this.#split(affix, depth);
      const next = affix.longer.get(this.edge(word, 0, word.length, depth));
      if (!next || next.rows.length < fewest) break;
      affixes.push(next);
    }
    return affixes;
  }

  #split({ rows }: Affix, depth: number): Map<number, Affix> {
    const { text, starts } = this.letters;
    const longer = new Map<number, Affix>();
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (starts[row + 1] - starts[row] <= depth) continue;
      const letter = this.edge(text, starts[row], starts[row + 1], depth);
      const affix = longer.get(letter);
      if (affix) affix.rows.push(row);
      else longer.set(letter, { rows: [row] });
    }
    return longer;
  }
}
