import { HalvecError, inputError } from '../../base/errors.ts';
import type { Sentence, TaggedToken } from '../sentence.ts';
import { type CorpusFormat, type ParseContext, quoted } from './format.ts';
import { findLemmas, isLemma, isMostly, type Layout } from './layout.ts';
import { isBoundary, tokenLineParser } from './token-lines.ts';

const SPACES = /[ \t]+/;
const SPACE = 0x20;
const UNDERSCORE = 0x5f;
const WORD_AND_TAG: Layout = { separator: '_', fields: 2, form: 0, tag: 1 };
const SEPARATORS = ['_', '/', '|', ';'];

/** Reads `word_TAG`, the same with another separator, and with a lemma before or after the tag. */
export function wordTagLayout(sample: string[]): Layout | undefined {
  const tokens = sample
    .map((line) => line.trim())
    .filter((line) => !isBoundary(line))
    .flatMap((line) => line.split(SPACES, 100));
  const counts = SEPARATORS.map(
    (mark) => tokens.filter((token) => token.includes(mark) && !token.endsWith(mark)).length,
  );
  const most = Math.max(...counts);
  if (most <= tokens.length / 2) return undefined;
  // Not simply the commonest: in `a_NOUN|Case=Nom` the bar is the tag's, even if one token lacks its tag.
  const separator = SEPARATORS[counts.findIndex((count) => count >= 0.95 * most)];
  const triples = tokens.map((token) => token.split(separator)).filter(({ length }) => length === 3);
  const pairs = { ...WORD_AND_TAG, separator };
  if (triples.length <= tokens.length / 2) return pairs;
  const lemma = findLemmas(triples, 0, [1, 2]);
  if (lemma) return { ...pairs, fields: 3, tag: 3 - lemma, lemma };
  // `São_Paulo_NPROP` is a word and a tag, and `Paulo_NPROP_B-PER` is not.
  return isMostly(triples, ([, middle]) => /^\p{Lu}\P{Ll}*$/u.test(middle)) ? { ...pairs, fields: 3 } : pairs;
}

/** A word may hold the separator, if its lemma does as often. */
function parseTriple(
  text: string,
  { separator, tag: place, lemma: lemmaPlace }: Layout,
): TaggedToken | undefined {
  const parts = text.split(separator);
  const length = (parts.length - 1) / 2;
  if (!Number.isInteger(length) || length === 0) return undefined;
  const [tag] = parts.splice(place === 1 ? length : -1, 1);
  const [form, lemma] = [parts.slice(0, length).join(separator), parts.slice(length).join(separator)];
  return lemmaPlace && isLemma(lemma) ? { form, tag, lemma } : { form, tag };
}

/** The tag follows the last separator, so a word may hold others. */
function parsePair(text: string, { separator }: Layout): TaggedToken | undefined {
  const cut = text.lastIndexOf(separator);
  return cut < 0 ? undefined : { form: text.slice(0, cut), tag: text.slice(cut + 1) };
}

function parseToken(text: string, context: ParseContext, line: number): TaggedToken {
  const { name, layout = WORD_AND_TAG, tagsOptional } = context;
  if (layout.fields === 3 && !layout.lemma && !tagsOptional) {
    const problem = `tokens such as ${quoted(text)} have two fields after the word, and neither looks like a lemma.`;
    throw inputError(name, line, `${problem} Keep only the tag, as word${layout.separator}TAG.`);
  }
  const token = layout.fields === 3 ? parseTriple(text, layout) : parsePair(text, layout);
  if (token?.tag) return token;
  const fields = ['word', 'TAG'];
  if (layout.lemma) fields.splice(layout.lemma, 0, 'lemma');
  const problem = layout.lemma ? 'is unlike the others' : 'has no tag';
  const remedy = `Write it as ${fields.join(layout.separator)}, or name the format with \`from\`.`;
  throw inputError(name, line, `the token ${quoted(text)} ${problem}. ${remedy}`);
}

/** Several times as fast as `includes` on a short word, and this runs for every token written. */
function holds(text: string, code: number): boolean {
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) === code) return true;
  return false;
}

function writeToken({ form, tag }: TaggedToken): string {
  if (holds(tag, UNDERSCORE) || holds(tag, SPACE)) {
    throw new HalvecError(
      `word_TAG cannot hold the tag ${quoted(tag)}. Use \`to: 'tsv'\` or \`to: 'conllu'\`.`,
    );
  }
  // A plain space would end the token.
  return `${holds(form, SPACE) ? form.replaceAll(' ', '\u00a0') : form}_${tag}`;
}

const writeTokens = ({ tokens }: Sentence, separator: string): string =>
  tokens.map(writeToken).join(separator);

export const wordTagBySentence: CorpusFormat = {
  layout: wordTagLayout,
  parser: (context) => ({
    line(text, line) {
      const { emit, onTag } = context;
      const trimmed = text.trim();
      if (isBoundary(trimmed)) return;
      const tokens = trimmed.split(SPACES).map((token) => parseToken(token, context, line));
      if (onTag) for (const { tag } of tokens) onTag(tag, line);
      emit({ tokens, line });
    },
    end() {},
  }),
  write: (sentence) => `${writeTokens(sentence, ' ')}\n`,
};

export const wordTagByToken: CorpusFormat = {
  layout: wordTagLayout,
  parser: (context) =>
    tokenLineParser(context, (text, line) => {
      const token = text.trim();
      if (SPACES.test(token)) {
        const problem = `${quoted(token)} is several tokens, in a file of a token a line. Mend it, or use \`from: 'wordtag'\`.`;
        throw inputError(context.name, line, problem);
      }
      return parseToken(token, context, line);
    }),
  write: (sentence) => `${writeTokens(sentence, '\n')}\n\n`,
};
