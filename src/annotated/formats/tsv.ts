import { inputError } from '../../base/errors.ts';
import type { TaggedToken } from '../sentence.ts';
import { type CorpusFormat, quoted } from './format.ts';
import { tokenLineParser } from './token-lines.ts';

const HEADER = /^(?:word|token|form)\s+(?:tag|pos|upos|xpos|label)$/i;

const QUOTED = /^"(?:[^"]|"")+"$/;

const inside = (cell: string): string => (QUOTED.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell);

/** A spreadsheet quotes every cell, or those with a quotation mark or a separator. Other quotes are the word's. */
function unquoted(form: string, tag: string): TaggedToken {
  const isQuoted = QUOTED.test(tag) || /^".*(?:""|[,;]).*"$/.test(form);
  return isQuoted ? { form: inside(form), tag: inside(tag) } : { form, tag };
}

export const tsv: CorpusFormat = {
  parser: (context) =>
    tokenLineParser(context, (text, line) => {
      const row = text.trimEnd();
      if (line === 1 && HEADER.test(row.replaceAll('"', ''))) return undefined;
      const cells = row.includes('\t') ? row.split('\t') : row.trimStart().split(/ +/);
      if (cells.length === 2 || (cells.length === 1 && context.tagsOptional)) {
        return unquoted(cells[0].trim(), cells[1]?.trim() ?? '');
      }
      const problem = cells.length === 1 ? 'has no tag' : `has ${cells.length} columns`;
      throw inputError(context.name, line, `${quoted(row)} ${problem}. Write a word, a tab and its tag.`);
    }),
  write: ({ tokens }) => `${tokens.map(({ form, tag }) => `${form}\t${tag}\n`).join('')}\n`,
};
