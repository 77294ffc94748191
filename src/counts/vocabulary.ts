import { sumOf } from '../base/arrays.ts';
import { asBuffer } from '../io/bytes.ts';
import { readContainer, writeContainer } from '../io/container-file.ts';
import { foldDigits } from '../text/key.ts';
import type { PackedWords } from '../vectors/word-list.ts';
import { COUNTS_REMEDY } from './remedies.ts';

const FORMAT = { kind: 'vocabulary', version: 1, remedy: COUNTS_REMEDY };
const SPACE = 0x20;

export interface Vocabulary {
  /** UTF-8, each word followed by a space. */
  words: Uint8Array;
  frequencies: Float64Array;
}

export const writeVocabulary = (path: string, { words, frequencies }: Vocabulary): Promise<void> =>
  writeContainer(path, FORMAT, {}, { words, frequencies });

export const readVocabulary = (path: string): Vocabulary =>
  readContainer(path, FORMAT, (file) => ({
    words: file.array('words', 'u8'),
    frequencies: file.array('frequencies', 'f64'),
  }));

/** Where each word starts, and where a further one would. */
export function wordStarts(words: Uint8Array, count: number): Uint32Array {
  const starts = new Uint32Array(count + 1);
  for (let at = 0, word = 0; at < words.length; at++) if (words[at] === SPACE) starts[++word] = at + 1;
  return starts;
}

/** Returns the function that spells the word of a rank. */
export function spellingsOf({ words, frequencies }: Vocabulary): (word: number) => string {
  const [text, starts] = [asBuffer(words), wordStarts(words, frequencies.length)];
  return (word) => text.toString('utf8', starts[word], starts[word + 1] - 1);
}

/** The same words with the spaces taken out, in place, as a vector table holds them. */
export function packWords(words: Uint8Array, count: number): PackedWords {
  const offsets = new Uint32Array(count + 1);
  let length = 0;
  for (let at = 0, word = 0; at < words.length; at++) {
    if (words[at] === SPACE) offsets[++word] = length;
    else words[length++] = words[at];
  }
  return { bytes: words.subarray(0, length), offsets };
}

/** The words at `indices`, in that order. */
export function pickWords({ words, frequencies }: Vocabulary, indices: Uint32Array): Vocabulary {
  const starts = wordStarts(words, frequencies.length);
  const picked = new Uint8Array(indices.reduce((bytes, word) => bytes + starts[word + 1] - starts[word], 0));
  let length = 0;
  for (const word of indices) {
    for (let at = starts[word]; at < starts[word + 1]; at++) picked[length++] = words[at];
  }
  return { words: picked, frequencies: new Float64Array(indices).map((word) => frequencies[word]) };
}

/** Unites lists that share no word, ranked by falling frequency and then by bytes. */
export function rankWords(lists: Vocabulary[]): Vocabulary {
  const words = Buffer.concat(lists.map((list) => list.words));
  const frequencies = new Float64Array(sumOf(lists, (list) => list.frequencies.length));
  let count = 0;
  for (const list of lists) {
    frequencies.set(list.frequencies, count);
    count += list.frequencies.length;
  }
  const starts = wordStarts(words, count);
  const compareBytes = (left: number, right: number): number => {
    let [a, b] = [starts[left], starts[right]];
    for (; words[a] === words[b] && words[a] !== SPACE; a++) b++;
    return words[a] - words[b];
  };
  const order = new Uint32Array(count).map((_, word) => word);
  order.sort((a, b) => frequencies[b] - frequencies[a] || compareBytes(a, b));
  return pickWords({ words, frequencies }, order);
}

/** A segment's words as they are counted. Latin-1 carries the bytes through a string unchanged. */
export function countedForms(words: Uint8Array, foldsDigits: boolean): Uint8Array {
  return foldsDigits ? Buffer.from(foldDigits(Buffer.from(words).toString('latin1')), 'latin1') : words;
}
