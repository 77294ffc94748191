import { createNumbering } from './formats/conllu.ts';
import { FORMATS } from './formats/index.ts';
import type { WrittenFormatName } from './formats/names.ts';
import type { Column, Sentence } from './sentence.ts';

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
