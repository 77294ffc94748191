import { composed } from './key.ts';
import type { LanguageRules } from './languages/rules.ts';
import { startsCapital, startsLower } from './letter-case.ts';
import type { Token } from './tokenizer.ts';

const STOP = /^(?:[.!?]+|\.\.\.)$/;
const CLOSER = /^["')\]}]$/;
/** What no sentence starts with. A quotation mark is told by its spacing instead. */
const CONTINUATION = /^[,;:.!?)\]}»”%]$/;
const INITIAL = /^\p{Lu}$/u;
const ITEM_NUMBER = /^(?:\d{1,3}(?:\.\d+)*|[IVX]{1,4})$/;
const RUN_ON = /^\p{Ll}{4,}\.\p{Lu}\p{Ll}?$/u;
const WORD = /^[\p{L}\p{N}]/u;
/** How far to look past opening marks for a sentence's first word. */
const MAX_OPENING_MARKS = 3;

const touches = (left: Token, right: Token): boolean => left.end === right.start;

/** Whether a period after this word is likely to be an abbreviation's. */
export const isAbbreviation = (word: string, rules: LanguageRules): boolean =>
  INITIAL.test(word) || rules.abbreviations.has(composed(word.toLowerCase()));

function firstWord(tokens: readonly Token[], from: number): Token {
  const last = Math.min(from + MAX_OPENING_MARKS, tokens.length - 1);
  let index = from;
  while (index < last && !WORD.test(tokens[index].text)) index++;
  return tokens[index];
}

function opensAfterAbbreviation(abbreviation: Token, word: Token, rules: LanguageRules): boolean {
  if (!startsCapital(word.text)) return false;
  return /^etc\.?$/.test(abbreviation.key) || rules.linkingWords.has(word.key) || rules.openers.has(word.key);
}

/** A full stop that lost the space after it: `na casa.Ele saiu`. */
function isRunOn(tokens: readonly Token[], next: number, rules: LanguageRules): boolean {
  const word = tokens[next - 2]?.text ?? '';
  return (
    RUN_ON.test(word + tokens[next - 1].text + tokens[next].text.slice(0, 2)) && !isAbbreviation(word, rules)
  );
}

/** Whether punctuation ends the sentence that starts at token `first` just before token `next`. */
export function endsSentence(
  tokens: readonly Token[],
  first: number,
  next: number,
  rules: LanguageRules,
): boolean {
  if (touches(tokens[next - 1], tokens[next])) return isRunOn(tokens, next, rules);
  let last = next - 1;
  while (last > first && CLOSER.test(tokens[last].key)) last--;
  const stop = tokens[last];
  const isStop = STOP.test(stop.key);
  if (!(isStop || stop.key.endsWith('.')) || CONTINUATION.test(tokens[next].text)) return false;
  const word = firstWord(tokens, next);
  if (startsLower(word.text)) return false;
  if (!isStop) return opensAfterAbbreviation(stop, word, rules);
  if (last === first) return false;
  const before = tokens[last - 1];
  // An omission in a quotation, or a remark such as (!).
  if (before.key === '(' || before.key === '[') return false;
  if (stop.key === '...') return startsCapital(word.text);
  if (stop.key !== '.') return true;
  if (last === first + 1 && ITEM_NUMBER.test(before.text)) return false;
  if (!isAbbreviation(before.text, rules)) return true;
  return tokens[next + 1]?.key !== '.' && opensAfterAbbreviation(before, word, rules);
}
