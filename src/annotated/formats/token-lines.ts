import type { TaggedToken } from '../sentence.ts';
import type { LineParser, ParseContext } from './format.ts';

const MARK = /^<[/?!]?[A-Za-z][^<>]*>$/;
const DOCUMENT_START = /^"?-DOCSTART-/;

/** Whether a trimmed line stands between sentences: blank, a mark such as `</s>` or `<p id=3>`, or CoNLL's for a document. */
export const isBoundary = (line: string): boolean =>
  line === '' || (line[0] === '<' && MARK.test(line)) || DOCUMENT_START.test(line);

/** Reads a file of a token a line. Any mark ends a sentence, so marks that do not pair up do no harm. */
export function tokenLineParser(
  { emit, onTag }: ParseContext,
  parseToken: (text: string, number: number) => TaggedToken | undefined,
): LineParser {
  let tokens: TaggedToken[] = [];
  let line = 0;
  const end = (): void => {
    if (tokens.length === 0) return;
    emit({ tokens, line });
    tokens = [];
  };
  return {
    line(text, number) {
      if (isBoundary(text.trim())) return end();
      const token = parseToken(text, number);
      if (!token) return;
      onTag?.(token.tag, number);
      if (tokens.push(token) === 1) line = number;
    },
    end,
  };
}
