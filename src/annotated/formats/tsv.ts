import { fileError, inputError } from '../../base/errors.ts';
import type { TaggedToken } from '../sentence.ts';
import { type CorpusFormat, type LineParser, type ParseContext, quoted } from './format.ts';
import { isLemma, type Layout } from './layout.ts';
import { tokenLineParser } from './token-lines.ts';
import { cellsOf, isComment, tsvLayout } from './tsv-layout.ts';

const WORD_AND_TAG: Layout = { separator: '\t', fields: 2, form: 0, tag: 1 };
/** So many tokens have far more words than tags, in any language. */
const TELLING_ROWS = 1000;

function createOrderCheck(name: string): (token: TaggedToken) => void {
  const [forms, tags] = [new Set<string>(), new Set<string>()];
  let rows = 0;
  return ({ form, tag }) => {
    if (++rows > TELLING_ROWS) return;
    forms.add(form);
    tags.add(tag);
    if (rows < TELLING_ROWS || tags.size < 2 * forms.size) return;
    const problem = `its first ${rows} lines have ${forms.size} words and ${tags.size} tags, so the columns seem swapped.`;
    throw fileError(
      name,
      `${problem} Begin the file with a heading that names them, such as "tag<tab>word".`,
    );
  };
}

/** Returns the function that tells by a row's number, if rows have one, whether it starts a sentence. */
function createStartFinder({ tokenNumber, sentenceNumber }: Layout): (cells: string[]) => boolean {
  let last = '';
  return (cells) => {
    const number = cells[tokenNumber ?? sentenceNumber ?? cells.length];
    if (!number) return false;
    const starts = tokenNumber === undefined ? number !== last : Number(number) <= Number(last);
    last = number;
    return starts;
  };
}

function parser(context: ParseContext): LineParser {
  const { name, tagsOptional, layout = WORD_AND_TAG } = context;
  const { separator, fields, heading } = layout;
  const checkOrder = heading || tagsOptional ? undefined : createOrderCheck(name);
  const startsSentence = createStartFinder(layout);
  const lines: LineParser = tokenLineParser(context, (text, line) => {
    const cells = cellsOf(text, separator);
    if (line === heading || isComment(text, cells, separator, fields)) return undefined;
    if (cells.length === 0 || startsSentence(cells)) lines.end();
    if (cells.length === 0) return undefined;
    const token: TaggedToken = { form: cells[layout.form] ?? '', tag: cells[layout.tag] ?? '' };
    // With spaces between the cells, a missing one shifts the rest.
    const isMisfit =
      cells.length > fields || (separator === ' ' && cells.length > 1 && cells.length < fields);
    if (isMisfit || (!token.tag && !tagsOptional)) {
      const problem = isMisfit ? `has ${cells.length} columns` : 'has no tag';
      const remedy =
        fields > 2
          ? `Give it the ${fields} of the other lines.`
          : 'Write a word and its tag, as on the other lines.';
      throw inputError(name, line, `${quoted(text.trimEnd())} ${problem}. ${remedy}`);
    }
    if (layout.lemma !== undefined && isLemma(cells[layout.lemma])) token.lemma = cells[layout.lemma];
    checkOrder?.(token);
    return token;
  });
  return lines;
}

export const tsv: CorpusFormat = {
  layout: tsvLayout,
  parser,
  write: ({ tokens }) => `${tokens.map(({ form, tag }) => `${form}\t${tag}\n`).join('')}\n`,
};
