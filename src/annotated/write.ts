import { checkChoice } from '../io/choice.ts';
import { createNumbering } from './formats/conllu.ts';
import { FORMATS } from './formats/index.ts';
import { CORPUS_FORMATS, type CorpusFormatName } from './formats/names.ts';
import type { Column, Sentence } from './sentence.ts';

/** Returns the function that turns one file's sentences into its text, a part at a time. */
export function createWriter(
  format: CorpusFormatName,
  column: Column = 'upos',
): (sentences: Sentence[]) => string {
  const { write } = FORMATS[checkChoice('--to', format, CORPUS_FORMATS)];
  const number = createNumbering();
  const writeOne = (sentence: Sentence): string =>
    format === 'conllu' && !sentence.conllu ? number(write(sentence, column)) : write(sentence, column);
  return (sentences) => sentences.map(writeOne).join('');
}
