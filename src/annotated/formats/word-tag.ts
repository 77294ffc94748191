import { HalvecError, inputError } from '../../base/errors.ts';
import type { Sentence, TaggedToken } from '../sentence.ts';
import { type CorpusFormat, quoted } from './format.ts';
import { isBoundary, tokenLineParser } from './token-lines.ts';

const SPACES = /[ \t]+/;
const SPACE = 0x20;
const UNDERSCORE = 0x5f;

/** The tag follows the last underscore, so a word may hold others. */
function parseToken(text: string, name: string, line: number): TaggedToken {
  const cut = text.lastIndexOf('_');
  if (cut < 0 || cut === text.length - 1) {
    const problem = `the token ${quoted(text)} has no tag. Write it as word_TAG, or name the format with --from.`;
    throw inputError(name, line, problem);
  }
  return { form: text.slice(0, cut), tag: text.slice(cut + 1) };
}

/** Several times as fast as `includes` on a short word, and this runs for every token written. */
function holds(text: string, code: number): boolean {
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) === code) return true;
  return false;
}

function writeToken({ form, tag }: TaggedToken): string {
  if (holds(tag, UNDERSCORE) || holds(tag, SPACE)) {
    throw new HalvecError(`word_TAG cannot hold the tag ${quoted(tag)}. Use --to tsv or --to conllu.`);
  }
  // A plain space would end the token.
  return `${holds(form, SPACE) ? form.replaceAll(' ', '\u00a0') : form}_${tag}`;
}

const writeTokens = ({ tokens }: Sentence, separator: string): string =>
  tokens.map(writeToken).join(separator);

export const wordTagBySentence: CorpusFormat = {
  parser: ({ name, emit, onTag }) => ({
    line(text, line) {
      const trimmed = text.trim();
      if (isBoundary(trimmed)) return;
      const tokens = trimmed.split(SPACES).map((token) => parseToken(token, name, line));
      if (onTag) for (const { tag } of tokens) onTag(tag, line);
      emit({ tokens, line });
    },
    end() {},
  }),
  write: (sentence) => `${writeTokens(sentence, ' ')}\n`,
};

export const wordTagByToken: CorpusFormat = {
  parser: (context) =>
    tokenLineParser(context, (text, line) => {
      const token = text.trim();
      if (SPACES.test(token)) {
        const problem = `${quoted(token)} is several tokens, in a file of a token a line. Mend it, or use --from wordtag.`;
        throw inputError(context.name, line, problem);
      }
      return parseToken(token, context.name, line);
    }),
  write: (sentence) => `${writeTokens(sentence, '\n')}\n\n`,
};
