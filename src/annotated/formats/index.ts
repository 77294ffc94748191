import type { Column, Sentence } from '../sentence.ts';
import { conllu, createNumbering } from './conllu.ts';
import { DAG_ROW, dagParser } from './dag.ts';
import type { CorpusFormat } from './format.ts';
import { isMostly } from './layout.ts';
import type { CorpusFormatName, WrittenFormatName } from './names.ts';
import { PLAIN_TOKEN, plain } from './plain.ts';
import { teiParser } from './tei.ts';
import { isBoundary } from './token-lines.ts';
import { tsv } from './tsv.ts';
import { tsvLayout } from './tsv-layout.ts';
import { wordTagBySentence, wordTagByToken, wordTagLayout } from './word-tag.ts';
import { ccl, xces } from './xces.ts';

export const FORMATS: Record<WrittenFormatName, CorpusFormat> &
  Record<CorpusFormatName, Pick<CorpusFormat, 'layout' | 'parser'>> = {
  wordtag: wordTagBySentence,
  'wordtag-lines': wordTagByToken,
  tsv,
  conllu,
  xces,
  ccl,
  plain,
  tei: { parser: teiParser },
  dag: { parser: dagParser },
};

/** How many lines `recognise` should be given. */
export const SAMPLE_LINES = 1000;
const CONLLU_ROW = /^\d+(?:[-.]\d+)?(?:\t[^\t]*){5}/;
const CONLLU_COMMENT = /^# *(?:(?:sent_id|text|global\.columns) *=|newdoc|newpar)/;
/** With more, a file under CoNLL-U's comments is CoNLL-U that is broken. */
const MAX_PLAIN_COLUMNS = 5;

function recognisePolish(sample: string[]): CorpusFormatName | undefined {
  const lines = sample.filter((line) => line.trim());
  if (lines[0]?.trimStart().startsWith('<')) {
    const opening = lines.join('\n');
    if (/<cesAna\b/.test(opening)) return 'xces';
    if (/<chunkList\b/.test(opening)) return opening.includes('<sentence') ? 'ccl' : 'xces';
    if (/<(?:teiCorpus|TEI)\b/.test(opening) && opening.includes('type="morph"')) return 'tei';
  }
  if (
    PLAIN_TOKEN.test(lines[0] ?? '') &&
    isMostly(lines, (line) => line[0] === '\t' || PLAIN_TOKEN.test(line))
  )
    return 'plain';
  return isMostly(lines, (line) => DAG_ROW.test(line)) ? 'dag' : undefined;
}

/** The format that most of a file's first lines are in, so that a broken line is named by its parser. */
export function recognise(sample: string[]): CorpusFormatName | undefined {
  const polish = recognisePolish(sample);
  if (polish) return polish;
  const lines = sample.map((line) => line.trim()).filter((line) => !isBoundary(line));
  const rows = lines.filter((line) => line[0] !== '#');
  if (isMostly(rows, (row) => CONLLU_ROW.test(row))) return 'conllu';
  const columns = tsvLayout(sample, 'upos');
  if (lines.some((line) => CONLLU_COMMENT.test(line)))
    return columns && columns.fields <= MAX_PLAIN_COLUMNS ? 'tsv' : 'conllu';
  const joined = wordTagLayout(sample);
  if (!joined) return columns && 'tsv';
  const isByToken = lines.flatMap((line) => line.split(/[ \t]+/, 100)).length <= lines.length * 1.01;
  // `word;tag` is a spreadsheet's, with its quotes and its heading.
  if (isByToken && columns?.separator === joined.separator) return 'tsv';
  return isByToken ? 'wordtag-lines' : 'wordtag';
}

/** Turns one file's sentences into its text, a part at a time. `end` gives what closes the file. */
export type Writer = ((sentences: Sentence[]) => string) & { end(): string };

export function createWriter(format: WrittenFormatName, column: Column = 'upos'): Writer {
  const chosen = FORMATS[format];
  const frame = chosen.frame?.();
  const number = createNumbering();
  let previous: Sentence | undefined;
  const writeOne = (sentence: Sentence): string => {
    const written = chosen.write(sentence, column, previous);
    previous = sentence;
    return format === 'conllu' && !sentence.conllu ? number(written) : (frame?.next(written) ?? written);
  };
  return Object.assign((sentences: Sentence[]) => sentences.map(writeOne).join(''), {
    end: () => frame?.end() ?? '',
  });
}
