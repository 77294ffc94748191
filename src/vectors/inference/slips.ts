// Finds the word that a misspelling stands for.
import { bare } from '../../text/accents.ts';
import { MAX_LETTERS } from '../spelling.ts';
import type { WordList } from '../word-list.ts';

/** Kinds of slip, the surest first. The last two may as well be words of their own. */
const SLIPS = ['no accents', 'swapped or doubled', 'other accent', 'letter'] as const;
type Slip = (typeof SLIPS)[number];

const COMMON_SHARE = 1 / 10;
/** A letter that is missing or extra is a slip only inside a long and common word. */
const ONE_LETTER = { wordLength: 6, intactEnding: 2 };

const bareAt = (text: string, index: number): number => bare(text.charCodeAt(index));
const isBare = (unit: string): boolean => unit.toLowerCase().charCodeAt(0) === bare(unit.charCodeAt(0));

function slipBetween(typed: string, word: string, isCommon: boolean): Slip | undefined {
  const most = Math.min(typed.length, word.length);
  let [before, after] = [0, 0];
  while (before < most && bareAt(typed, before) === bareAt(word, before)) before++;
  while (
    before + after < most &&
    bareAt(typed, typed.length - 1 - after) === bareAt(word, word.length - 1 - after)
  )
    after++;
  const changed = Math.max(typed.length, word.length) - before - after;
  if (changed === 0) {
    const onlyLacks = typed.split('').every((unit, index) => unit === word[index] || isBare(unit));
    // A last accent alone makes another form, as in "cantará" and "kobietą".
    if (onlyLacks && typed.slice(0, -1) !== word.slice(0, -1)) return 'no accents';
    return onlyLacks || isCommon ? 'other accent' : undefined;
  }
  if (typed.length === word.length) {
    const isSwap =
      changed === 2 &&
      bareAt(typed, before) === bareAt(word, before + 1) &&
      bareAt(typed, before + 1) === bareAt(word, before);
    return isSwap ? 'swapped or doubled' : undefined;
  }
  if (changed > 1) return undefined;
  if (typed.length > word.length && before > 0 && typed[before] === typed[before - 1])
    return 'swapped or doubled';
  const isInside = before > 0 && after >= ONE_LETTER.intactEnding;
  return isCommon && isInside && word.length >= ONE_LETTER.wordLength ? 'letter' : undefined;
}

/** A hash of a stretch of text without its case and accents, and without the letter at `skipped`. */
function hashOf(text: string, start: number, end: number, skipped = -1): number {
  let hash = 0;
  for (let at = start; at < end; at++)
    if (at !== skipped) hash = Math.imul(hash + bareAt(text, at), 0x9e3779b1);
  return hash;
}

/** Lists each word under the hash of its bare spelling, and a common one also under those with a letter missing. */
function spellingIndex(
  { length, letters: { text, starts } }: WordList,
  common: number,
): (hash: number) => number[] {
  const room = length + Math.min(starts[common], common * MAX_LETTERS) + 1;
  const shift = Math.clz32(room);
  const heads = new Uint32Array(2 ** (32 - shift));
  const [rows, links] = [new Uint32Array(room), new Uint32Array(room)];
  let entries = 0;
  const add = (hash: number, row: number): void => {
    rows[++entries] = row;
    links[entries] = heads[hash >>> shift];
    heads[hash >>> shift] = entries;
  };
  for (let row = 0; row < length; row++) {
    const start = starts[row];
    const end = starts[row + 1];
    add(hashOf(text, start, end), row);
    if (row >= common || end - start < ONE_LETTER.wordLength || end - start > MAX_LETTERS) continue;
    for (let at = start + 1; at < end - ONE_LETTER.intactEnding; at++) add(hashOf(text, start, end, at), row);
  }
  return (hash) => {
    const found: number[] = [];
    for (let entry = heads[hash >>> shift]; entry > 0; entry = links[entry]) found.push(rows[entry]);
    return found;
  };
}

/** The hashes of a word as typed, with a letter left out, and with two swapped. */
function hashesNear(typed: string): number[] {
  const hashes = [hashOf(typed, 0, typed.length)];
  for (let at = 1; at < typed.length; at++) {
    const swapped = typed.slice(0, at - 1) + typed[at] + typed[at - 1] + typed.slice(at + 1);
    hashes.push(hashOf(typed, 0, typed.length, at), hashOf(swapped, 0, typed.length));
  }
  return hashes;
}

/** Returns the function that finds the likeliest word that a given one is a slip for. */
export function slipFinder(words: WordList): (typed: string) => { row: number; isSure: boolean } | undefined {
  const { text, starts } = words.letters;
  const common = Math.ceil(COMMON_SHARE * words.length);
  const rowsUnder = spellingIndex(words, common);
  return (typed) => {
    const found: { row: number; doubt: number }[] = [];
    for (const row of hashesNear(typed).flatMap(rowsUnder)) {
      if (Math.abs(starts[row + 1] - starts[row] - typed.length) > 1) continue;
      const slip = slipBetween(typed, text.slice(starts[row], starts[row + 1]), row < common);
      if (slip) found.push({ row, doubt: SLIPS.indexOf(slip) });
    }
    const [best] = found.sort((a, b) => a.doubt - b.doubt || a.row - b.row);
    return best && { row: best.row, isSure: best.doubt < SLIPS.indexOf('other accent') };
  };
}
