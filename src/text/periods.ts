// Whether a period is an abbreviation's, by the lists or else by the look of the word.
import type { AbbreviationKind } from './abbreviations.ts';
import type { LanguageRules } from './languages/rules.ts';
import type { Tokens } from './marks.ts';
import { hasCapital, type ShapedToken, touches } from './shape.ts';

const LETTERS = /^[\p{L}.]+$/u;
const DOTTED = /^(?:\p{L}{1,2}\.)+\p{L}{1,2}$/u;
const ONE_LETTER = /^[a-złśż]$/;
const NO_VOWEL = /^[B-DF-HJ-NP-TV-XZŁŚŻb-df-hj-np-tv-xzłśż][b-df-hj-np-tv-xzçćłńśźż]{1,4}$/;
const MAX_DOTTED_TOKENS = 12;

/** Where the run of letters and periods that ends at `index` starts: `m` `.` `in` `.` */
function startOfRun(tokens: Tokens, index: number): number {
  let start = index;
  const joins = (left: ShapedToken, right: ShapedToken): boolean =>
    touches(left, right) && LETTERS.test(left.key) && (left.key.endsWith('.') || right.key === '.');
  while (start > Math.max(0, index - MAX_DOTTED_TOKENS) && joins(tokens[start - 1], tokens[start])) start--;
  return start;
}

/**
 * What kind of abbreviation the period that ends the token at `index` may belong to. In a chat, words
 * that merely look short are written without one: `vc`.
 */
export function abbreviationBefore(
  tokens: Tokens,
  index: number,
  { abbreviations }: LanguageRules,
  isChat = false,
): AbbreviationKind | undefined {
  const isApart = tokens[index].key === '.';
  const at = isApart ? index - 1 : index;
  const word = tokens[at];
  if (!word || (word.shape !== 'a' && !hasCapital(word))) return undefined;
  const start = startOfRun(tokens, at);
  let whole = '';
  for (let part = start; part <= at; part++) whole += tokens[part].key;
  if (!isApart) whole = whole.slice(0, -1);
  if (whole.includes('.')) {
    const listed = abbreviations.get(whole);
    if (listed) return listed;
    if (DOTTED.test(whole)) return hasCapital(tokens[start]) ? 'doubtful' : 'closing';
  }
  const key = whole.slice(whole.lastIndexOf('.') + 1);
  if (key.length === 1 && hasCapital(word)) return 'doubtful';
  const isAcronym =
    word.shape === 'AA' && [tokens[start - 1], tokens[index + 1]].some((near) => near?.shape.endsWith('a'));
  const looksShort = !isApart || ONE_LETTER.test(key) || (!isChat && NO_VOWEL.test(word.text));
  const listed = isAcronym && isApart ? undefined : abbreviations.get(key);
  const kind = listed ?? (looksShort ? 'doubtful' : undefined);
  if (isAcronym && kind === 'leading') return 'doubtful';
  if (kind !== 'doubtful') return kind;
  // A capital makes it part of a name, and a number before it a unit: `Min. Lima`, `10 min.`
  if (word.shape === 'Aa') return listed ? 'leading' : kind;
  return tokens[start - 1]?.shape === '9' ? 'closing' : kind;
}
