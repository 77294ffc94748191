import { type Column, type Sentence, type TaggedToken, textOf, writtenTokens } from '../sentence.ts';
import { COLUMN_INDEX, ConlluParser } from './conllu-parser.ts';
import type { CorpusFormat } from './format.ts';

const WORD_LINE = /^\d+\t/;

function rewrite(lines: string[], tokens: TaggedToken[], column: Column): string {
  let output = '';
  let index = 0;
  for (const line of lines) {
    if (WORD_LINE.test(line)) {
      let start = 0;
      for (let cell = 0; cell < COLUMN_INDEX[column]; cell++) start = line.indexOf('\t', start) + 1;
      output += `${line.slice(0, start)}${tokens[index++].tag}${line.slice(line.indexOf('\t', start))}\n`;
    } else {
      output += `${line}\n`;
    }
  }
  return output;
}

/** The MISC entries on a written token's place in the text. `TokenRange` is UDPipe's name for offsets. */
function placeOf({ noSpaceAfter, start, end }: TaggedToken): string[] {
  const entries = noSpaceAfter ? ['SpaceAfter=No'] : [];
  if (start !== undefined) entries.push(`TokenRange=${start}:${end}`);
  return entries;
}

function compose(sentence: Sentence, column: Column): string {
  const before = '_\t'.repeat(COLUMN_INDEX[column] - 2);
  const after = '_\t'.repeat(8 - COLUMN_INDEX[column]);
  const row = (id: number | string, form: string, tag: string, misc: string[]): string =>
    `${id}\t${form}\t${before}${tag}\t${after}${misc.join('|') || '_'}\n`;
  let output = `${sentence.startsParagraph ? '# newpar\n' : ''}# text = ${textOf(sentence)}\n`;
  for (const { form, first, last } of writtenTokens(sentence)) {
    const place = placeOf(sentence.tokens[last]);
    if (last > first) output += row(`${first + 1}-${last + 1}`, form, '_', place);
    for (let index = first; index <= last; index++) {
      const token = sentence.tokens[index];
      const misc = last > first ? [] : place;
      if (token.confidence !== undefined) misc.unshift(`Confidence=${token.confidence}`);
      output += row(index + 1, token.form, token.tag, misc);
    }
  }
  return output;
}

export const conllu: CorpusFormat = {
  parser: (context) => new ConlluParser(context),
  write: (sentence, column) =>
    `${sentence.conllu ? rewrite(sentence.conllu, sentence.tokens, column) : compose(sentence, column)}\n`,
};

/** Returns a function that gives sentences written from scratch the `sent_id` that CoNLL-U asks for. */
export function createNumbering(): (written: string) => string {
  let count = 0;
  return (written) => written.replace(/^# text = /gm, (line) => `# sent_id = ${++count}\n${line}`);
}
