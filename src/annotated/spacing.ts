import type { Sentence, TaggedToken } from './sentence.ts';

const LEANS_LEFT = /^(?:[,.;:!?)\]}»”%/]|\.\.\.|-\p{L}.*)$/u;
const LEANS_RIGHT = /^(?:[([{«“/]|.*\p{L}[-'])$/u;

/** Whether a corpus says where its text has no space. */
export const hasSpacing = (sentences: Sentence[]): boolean =>
  sentences.some(({ tokens }) => tokens.some((token) => token.noSpaceAfter));

/** The tokens with the spacing that print would most likely give them. Straight quotation marks alternate. */
export function withGuessedSpacing(tokens: TaggedToken[]): TaggedToken[] {
  const spaced = tokens.map(({ form, tag }): TaggedToken => ({ form, tag, noSpaceAfter: false }));
  let isQuoted = false;
  for (const [index, token] of spaced.entries()) {
    const isQuote = token.form === '"';
    if (isQuote) isQuoted = !isQuoted;
    if (index > 0 && (isQuote ? !isQuoted : LEANS_LEFT.test(token.form)))
      spaced[index - 1].noSpaceAfter = true;
    if (isQuote ? isQuoted : LEANS_RIGHT.test(token.form)) token.noSpaceAfter = index < spaced.length - 1;
  }
  return spaced;
}
