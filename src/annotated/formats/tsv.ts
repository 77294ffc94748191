import { inputError } from '../../io/errors.ts';
import { type CorpusFormat, quoted } from './format.ts';
import { tokenLineParser } from './token-lines.ts';

const HEADER = /^(?:word|token|form)\s+(?:tag|pos|upos|xpos|label)$/i;

export const tsv: CorpusFormat = {
  parser: (context) =>
    tokenLineParser(context, (text, line) => {
      const row = text.trimEnd();
      if (line === 1 && HEADER.test(row)) return undefined;
      const cells = row.includes('\t') ? row.split('\t') : row.trimStart().split(/ +/);
      if (cells.length === 2 || (cells.length === 1 && context.tagsOptional)) {
        return { form: cells[0].trim(), tag: cells[1]?.trim() ?? '' };
      }
      const problem = cells.length === 1 ? 'has no tag' : `has ${cells.length} columns`;
      throw inputError(context.name, line, `${quoted(row)} ${problem}. Write a word, a tab and its tag.`);
    }),
  write: ({ tokens }) => `${tokens.map(({ form, tag }) => `${form}\t${tag}\n`).join('')}\n`,
};
