import { conllu } from './conllu.ts';
import type { CorpusFormat } from './format.ts';
import type { CorpusFormatName } from './names.ts';
import { isBoundary } from './token-lines.ts';
import { tsv } from './tsv.ts';
import { wordTagBySentence, wordTagByToken } from './word-tag.ts';

export const FORMATS: Record<CorpusFormatName, CorpusFormat> = {
  wordtag: wordTagBySentence,
  'wordtag-lines': wordTagByToken,
  tsv,
  conllu,
};

/** How many lines `recognise` should be given. */
export const SAMPLE_LINES = 1000;
const CONLLU_ROW = /^\d+(?:[-.]\d+)?(?:\t[^\t]*){5}/;
const CONLLU_COMMENT = /^# *(?:(?:sent_id|text|global\.columns) *=|newdoc|newpar)/;
const TSV_ROW = /^(?:[^\t]*\t *[^\t ]+|[^\t ]+ +[^\t a-z]+)$/;
const WORD_TAG = /_[^_]+$/;

const isMostly = (items: string[], test: (item: string) => boolean): boolean =>
  items.filter(test).length > items.length / 2;

/** The format that most of a file's first lines are in, so that a broken line is named by its parser. */
export function recognise(sample: string[]): CorpusFormatName | undefined {
  const lines = sample.map((line) => line.trim()).filter((line) => !isBoundary(line));
  const rows = lines.filter((line) => line[0] !== '#');
  if (isMostly(rows, (row) => CONLLU_ROW.test(row)) || lines.some((line) => CONLLU_COMMENT.test(line))) {
    return 'conllu';
  }
  const tokens = lines.flatMap((line) => line.split(/[ \t]+/, 100));
  if (isMostly(tokens, (token) => WORD_TAG.test(token))) {
    return tokens.length > lines.length * 1.01 ? 'wordtag' : 'wordtag-lines';
  }
  return isMostly(lines, (line) => TSV_ROW.test(line)) ? 'tsv' : undefined;
}
