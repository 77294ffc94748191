import { bare } from '../bare-letter.ts';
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

/** The words that have one beginning, or one ending. */
export interface Affix {
  /** Rising, so the more frequent come first. */
  rows: number[];
  longer: Map<number, Affix> | undefined;
}

/** A trie of the words' beginnings or endings. It grows only where it is walked, so one word is quick. */
export class AffixTree {
  readonly #root: Affix;

  constructor(
    private readonly letters: Letters,
    private readonly edge: Edge,
    rows: number[],
  ) {
    this.#root = { rows, longer: undefined };
  }

  /** The affixes of a word, from the empty one to the longest that at least `fewest` words have. */
  affixesOf(word: string, fewest = 1): Affix[] {
    const affixes = [this.#root];
    for (let depth = 0; depth < word.length; depth++) {
      const affix = affixes[depth];
      affix.longer ??= this.#split(affix, depth);
      const next = affix.longer.get(letterAt(this.edge, word, 0, word.length, depth));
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
      const letter = letterAt(this.edge, text, starts[row], starts[row + 1], depth);
      const affix = longer.get(letter);
      if (affix) affix.rows.push(row);
      else longer.set(letter, { rows: [row], longer: undefined });
    }
    return longer;
  }
}
