// Which words a period follows, from which a space's abbreviations are found.
import { type Abbreviations, kindByCounts } from '../text/abbreviations.ts';
import { type Vocabulary, wordStarts } from './vocabulary.ts';

const MIN_PERIODS = 3;

/** The id of `.`, or -1. */
export function periodId({ words }: Vocabulary): number {
  const at = Buffer.concat([Buffer.from(' '), words]).indexOf(' . ');
  return at < 0 ? -1 : words.subarray(0, at).filter((byte) => byte === 0x20).length;
}

/** Two counts for each word: the periods at `positions` that follow it, and how many of those end a paragraph. */
export function countPeriods(tokens: Uint32Array, positions: Uint32Array, words: number): Uint32Array {
  const breakId = words + 1;
  const counts = new Uint32Array(2 * words);
  for (let index = 0; index < positions.length; index++) {
    const word = tokens[positions[index] - 1];
    if (word >= words) continue;
    counts[2 * word]++;
    if (tokens[positions[index] + 1] === breakId) counts[2 * word + 1]++;
  }
  return counts;
}

/** From the sums of what `countPeriods` gave. The most frequent come first. */
export function findAbbreviations({ words, frequencies }: Vocabulary, counts: Float64Array): Abbreviations {
  const all = { uses: 0, periods: 0, ends: 0 };
  for (let word = 0; word < frequencies.length; word++) {
    all.uses += frequencies[word];
    all.periods += counts[2 * word];
    all.ends += counts[2 * word + 1];
  }
  const starts = wordStarts(words, frequencies.length);
  const decoder = new TextDecoder();
  const found: Abbreviations = [];
  for (let word = 0; word < frequencies.length; word++) {
    const own = { uses: frequencies[word], periods: counts[2 * word], ends: counts[2 * word + 1] };
    // Spares nearly all words the decoding.
    if (own.periods < MIN_PERIODS) continue;
    const key = decoder.decode(words.subarray(starts[word], starts[word + 1] - 1));
    const kind = kindByCounts(key, own, all);
    if (kind) found.push([key, kind]);
  }
  return found;
}
