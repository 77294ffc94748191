import type { ArrayReader, Arrays } from '../base/named-arrays.ts';
import { withoutAccents } from '../text/accents.ts';
import type { WordList } from '../vectors/word-list.ts';
import { CountTable, CountTableBuilder } from './count-table.ts';

/** A way to write a word, and its share of the uses of all those that differ only in accents. */
export interface Spelling {
  key: string;
  share: number;
}

/** Where no accents are written, a spelling with less of a share is not considered. */
const MIN_SHARE = 0.03;
/** Where others are, a word that lacks them is itself unless its share is under this. */
const SLIP_SHARE = 0.01;

/** For each key without accents, the rows of the words that have them. */
export function indexAccents(keys: readonly string[]): Arrays {
  const table = new CountTableBuilder();
  for (const [row, key] of keys.entries()) {
    const plain = withoutAccents(key);
    if (plain !== key) table.add(plain, row);
  }
  return table.store('accents');
}

function dot(first: Int8Array, second: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < first.length; at++) sum += first[at] * second[at];
  return sum;
}

/** The words of a tagger's corpus and of its vectors, by falling frequency. */
export class KnownWords {
  readonly #accents?: CountTable;

  constructor(
    readonly keys: WordList,
    /** Reads what `indexAccents` gave. */
    read?: ArrayReader,
    /** A word's vector, at any scale. */
    private readonly vectorAt?: (row: number) => Int8Array,
  ) {
    this.#accents = read && new CountTable('accents', read);
  }

  /** In proportion to a word's frequency, by Zipf's law; 0 for an unknown one. */
  frequencyOf(key: string): number {
    const row = this.keys.indexOf(key);
    return row < 0 ? 0 : 1 / (row + 1);
  }

  /** The cosine of two words' vectors, if both have one. */
  similarity(key: string, other: string): number | undefined {
    const rows = [this.keys.indexOf(key), this.keys.indexOf(other)];
    if (!this.vectorAt || rows.includes(-1)) return undefined;
    const [first, second] = rows.map(this.vectorAt);
    return dot(first, second) / Math.sqrt(dot(first, first) * dot(second, second) || 1);
  }

  /**
   * What a key may stand for, the likeliest first. `lacksAccents` says that the text around it has none, so that
   * their absence here means little.
   */
  spellingsOf(key: string, lacksAccents: boolean): Spelling[] {
    const cells = this.#accents?.get(key);
    if (!cells?.length) return [{ key, share: 1 }];
    const own = { key, share: this.frequencyOf(key) };
    const all = [own];
    for (let at = 0; at < cells.length; at += 2)
      all.push({ key: this.keys.at(cells[at]), share: 1 / (cells[at] + 1) });
    const total = all.reduce((sum, { share }) => sum + share, 0);
    for (const spelling of all) spelling.share /= total;
    if (!lacksAccents && own.share >= SLIP_SHARE) return [{ key, share: 1 }];
    return all.filter(({ share }) => share >= MIN_SHARE).sort((a, b) => b.share - a.share);
  }
}
