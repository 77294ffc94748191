import { inputError } from '../../base/errors.ts';
import { isQuoted, unquoted } from '../../io/cells.ts';
import type { TaggedToken } from '../sentence.ts';
import { type CorpusFormat, type LineParser, type ParseContext, quoted } from './format.ts';
import { tokenLineParser } from './token-lines.ts';

const WORD_HEADING = /^(?:word|token|form)$/i;
const TAG_HEADING = /^(?:tag|pos|upos|xpos|label)$/i;
/** So many tokens have far more words than tags, in any language. */
const TELLING_ROWS = 1000;

/** A spreadsheet quotes every cell, or those with a quotation mark or a separator. Other quotes are the word's. */
function tokenOf(form: string, tag: string): TaggedToken {
  const isFromSpreadsheet = isQuoted(tag) || (isQuoted(form) && /[",;]/.test(form.slice(1, -1)));
  return isFromSpreadsheet ? { form: unquoted(form), tag: unquoted(tag) } : { form, tag };
}

function parser(context: ParseContext): LineParser {
  const [forms, tags] = [new Set<string>(), new Set<string>()];
  let rows = 0;
  let isTagFirst = false;
  let hasHeading = false;
  const checkOrder = ({ form, tag }: TaggedToken): void => {
    forms.add(form);
    tags.add(tag);
    if (rows < TELLING_ROWS || tags.size < 2 * forms.size) return;
    const problem = `its first ${rows} lines have ${forms.size} words and ${tags.size} tags, so the columns seem swapped.`;
    throw inputError(
      context.name,
      undefined,
      `${problem} Begin the file with the heading "tag<tab>word", or "word<tab>tag".`,
    );
  };
  return tokenLineParser(context, (text, line) => {
    const row = text.trimEnd();
    const cells = text.includes('\t') ? row.split('\t') : row.trimStart().split(/ +/);
    if (cells.length > 2 || (cells.length === 1 && !context.tagsOptional)) {
      const problem = cells.length === 1 ? 'has no tag' : `has ${cells.length} columns`;
      throw inputError(context.name, line, `${quoted(row)} ${problem}. Write a word, a tab and its tag.`);
    }
    if (isTagFirst) cells.reverse();
    const token = tokenOf(cells[0].trim(), cells[1]?.trim() ?? '');
    if (rows++ === 0) {
      isTagFirst = TAG_HEADING.test(token.form) && WORD_HEADING.test(token.tag);
      hasHeading = isTagFirst || (WORD_HEADING.test(token.form) && TAG_HEADING.test(token.tag));
      if (hasHeading) return undefined;
    }
    if (rows <= TELLING_ROWS && !hasHeading && !context.tagsOptional) checkOrder(token);
    return token;
  });
}

export const tsv: CorpusFormat = {
  parser,
  write: ({ tokens }) => `${tokens.map(({ form, tag }) => `${form}\t${tag}\n`).join('')}\n`,
};
