// Finds the sentences of a tagged text that has lost its marks. Unlike raw text, it has tags to go by.
import { isCapitals, startsCapital, startsLower } from '../../text/letter-case.ts';
import type { TaggedToken } from '../sentence.ts';
import { PUNCTUATION } from './tagset.ts';

const STOP = /^(?:[.!?]|\.\.\.)$/;
const OPENER = /^(?:["'([-]|\(\()$/;
const EXPECTS_MORE = /^(?:ART|PREP|K|PROADJ|PRO-|VAUX|CUR)/;

/** A capital on a word that is no name shows that a headline has ended before it. */
function opensAfterHeadline(last: TaggedToken, { form, tag }: TaggedToken): boolean {
  if (!startsCapital(form) || tag === 'NPROP' || tag === 'CUR') return false;
  if (tag !== 'N' && tag !== 'ADJ') return true;
  // Units and titles have capitals too: 32 Mbytes, Previdência Social.
  return !isCapitals(form) && last.tag !== 'NUM' && (last.tag === 'NPROP' || !startsCapital(last.form));
}

/** `isQuoted` says that the sentence so far has an open quotation mark. */
function endsBefore(tokens: TaggedToken[], first: number, next: number, isQuoted: boolean): boolean {
  const [last, token] = [tokens[next - 1], tokens[next]];
  const word = OPENER.test(token.form) ? (tokens[next + 1] ?? token) : token;
  if (token.tag === PUNCTUATION && word === token) return false;
  // Mac-Morpho puts a full stop after the closing quotation mark, so one that follows it opens.
  if (last.form === '.') return word.tag !== PUNCTUATION || OPENER.test(word.form);
  const isClosing = isQuoted && token.form === '"';
  if (STOP.test(last.form)) {
    return next > first + 1 && !isClosing && !startsLower(word.form) && word.tag !== PUNCTUATION;
  }
  if (last.tag !== PUNCTUATION) {
    const isBare = word === token || (token.form === '"' && !isQuoted);
    return isBare && !EXPECTS_MORE.test(last.tag) && opensAfterHeadline(last, word);
  }
  if (word !== token || (last.form !== ')' && (last.form !== '"' || isQuoted))) return false;
  const isStopped = next - 2 > first && STOP.test(tokens[next - 2].form);
  return isStopped ? startsCapital(word.form) : opensAfterHeadline(last, word);
}

export function splitSentences<Token extends TaggedToken>(tokens: Token[]): Token[][] {
  const sentences: Token[][] = [];
  let [first, isQuoted] = [0, false];
  for (let next = 1; next <= tokens.length; next++) {
    if (tokens[next - 1].form === '"') isQuoted = !isQuoted;
    if (next < tokens.length && !endsBefore(tokens, first, next, isQuoted)) continue;
    sentences.push(tokens.slice(first, next));
    [first, isQuoted] = [next, false];
  }
  return sentences;
}
