// Finds the word that a misspelling stands for.
import { bare } from '../../text/accents.ts';
import type { WordList } from '../word-list.ts';
import { type Affix, sharedLetters } from './affix-tree.ts';

/** Kinds of slip, the surest first. The last two may as well be words of their own. */
const SLIPS = ['no accents', 'swapped or doubled', 'other accent', 'letter'] as const;
type Slip = (typeof SLIPS)[number];

const COMMON_SHARE = 1 / 10;
/** A letter that is missing or extra is a slip only inside a long and common word. */
const ONE_LETTER = { wordLength: 6, intactEnding: 2 };
/** How many of an affix's most frequent words are tried. */
const TRIED = 48;

const bareAt = (text: string, index: number): number => bare(text.charCodeAt(index));
const isBare = (unit: string): boolean => unit.toLowerCase().charCodeAt(0) === bare(unit.charCodeAt(0));

function slipBetween(typed: string, word: string, isCommon: boolean): Slip | undefined {
  const before = sharedLetters('beginning', typed, word);
  const after = Math.min(
    sharedLetters('bare ending', typed, word),
    Math.min(typed.length, word.length) - before,
  );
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

/** The rows worth a look: what undoing a swap or a doubling gives, and the common words with a long shared edge. */
function candidateRows(typed: string, edges: Affix[][], words: WordList): number[] {
  const rows: number[] = [];
  for (let at = 1; at < typed.length; at++) {
    const pair = typed[at] === typed[at - 1] ? typed[at] : typed[at] + typed[at - 1];
    const row = words.indexOf(typed.slice(0, at - 1) + pair + typed.slice(at + 1));
    if (row >= 0) rows.push(row);
  }
  // Where one letter is missing or extra, half of the others stand unchanged at one edge.
  for (const affixes of edges) {
    for (const depth of [Math.floor(typed.length / 2), typed.length]) {
      if (depth >= affixes.length) continue;
      const { rows: sharing, start, end } = affixes[depth];
      for (let at = start; at < Math.min(end, start + TRIED); at++) rows.push(sharing[at]);
    }
  }
  return rows;
}

/** The likeliest word that `typed` is a slip for, given its beginnings and its endings. */
export function meantWord(
  typed: string,
  edges: Affix[][],
  words: WordList,
): { row: number; isSure: boolean } | undefined {
  const { text, starts } = words.letters;
  const found: { row: number; doubt: number }[] = [];
  for (const row of candidateRows(typed, edges, words)) {
    if (Math.abs(starts[row + 1] - starts[row] - typed.length) > 1) continue;
    const slip = slipBetween(
      typed,
      text.slice(starts[row], starts[row + 1]),
      row < COMMON_SHARE * words.length,
    );
    if (slip) found.push({ row, doubt: SLIPS.indexOf(slip) });
  }
  const [best] = found.sort((a, b) => a.doubt - b.doubt || a.row - b.row);
  return best && { row: best.row, isSure: best.doubt < SLIPS.indexOf('other accent') };
}
