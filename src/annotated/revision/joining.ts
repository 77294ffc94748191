import { pt } from '../../text/languages/pt.ts';
import { contractionsByWords } from '../../text/languages/rules.ts';
import { casedLike, isCapitals } from '../../text/letter-case.ts';
import type { TaggedToken } from '../sentence.ts';
import { isVerb, PUNCTUATION } from './tagset.ts';

export interface SourceToken extends TaggedToken {
  line: number;
  /** Its tag said `|+`: it was written together with the next token. */
  isJoined?: boolean;
}

const CONTRACTIONS = contractionsByWords(pt).set('de entre', 'dentre');
const LETTER = /\p{L}/u;
const SPURIOUS_DOLLAR = /^\$(?=[^\p{L}\p{N}$])/u;

/** Drops a tag's suffix and a spurious `$`, and tags punctuation `PU`. A `$` that is its own tag is no token. */
export function tidied({ form, tag }: TaggedToken, line: number): SourceToken | undefined {
  if (form === '$' && tag === '$') return undefined;
  const bar = tag.indexOf('|', 1);
  const main = bar < 0 ? tag : tag.slice(0, bar);
  return {
    form: form.replace(SPURIOUS_DOLLAR, ''),
    tag: LETTER.test(main) ? main : PUNCTUATION,
    line,
    isJoined: bar > 0 && tag.includes('+', bar),
  };
}

function contraction(first: SourceToken, second: SourceToken): SourceToken | undefined {
  const words = `${first.form} ${second.form}`;
  const joined = CONTRACTIONS.get(words.toLowerCase());
  if (!joined || first.tag !== 'PREP') return undefined;
  const form = isCapitals(words) ? joined.toUpperCase() : casedLike(first.form[0], joined);
  if (second.tag === 'PREP') return joined === 'dentre' ? { ...second, form } : undefined;
  return { form, tag: `PREP+${second.tag}`, line: first.line };
}

/** Rejoins contractions, and gives a verb the hyphen of its clitic. */
export function joinTokens(tokens: SourceToken[]): SourceToken[] {
  const joined: SourceToken[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const [token, next] = [tokens[index], tokens[index + 1]];
    const contracted = token.isJoined && next && contraction(token, next);
    if (contracted) index++;
    const isHost =
      token.isJoined && next?.tag === 'PROPESS' && (isVerb(token.tag) || token.tag === 'PROPESS');
    joined.push(
      contracted || (isHost && !token.form.endsWith('-') ? { ...token, form: `${token.form}-` } : token),
    );
  }
  return joined;
}
