import { type Column, type Sentence, type TaggedToken, textOf, writtenTokens } from '../sentence.ts';
import { COLUMN_INDEX, ConlluParser } from './conllu-parser.ts';
import type { CorpusFormat } from './format.ts';

const WORD_LINE = /^\d+\t/;

const LEMMA = 2;

/** Puts a token's lemma and tag in their cells. */
function fill(cells: string[], { lemma, tag }: TaggedToken, column: Column): string {
  if (lemma) cells[LEMMA] = lemma;
  if (column === 'feats') {
    const bar = tag.indexOf('|');
    cells[COLUMN_INDEX.upos] = bar < 0 ? tag : tag.slice(0, bar);
    cells[COLUMN_INDEX.feats] = bar < 0 ? '_' : tag.slice(bar + 1);
  } else {
    cells[COLUMN_INDEX[column]] = tag;
  }
  return cells.join('\t');
}

function rewrite(lines: string[], tokens: TaggedToken[], column: Column): string {
  let output = '';
  let index = 0;
  for (const line of lines)
    output += `${WORD_LINE.test(line) ? fill(line.split('\t'), tokens[index++], column) : line}\n`;
  return output;
}

/** The MISC entries on a written token's place in the text. `TokenRange` is UDPipe's name for offsets. */
function placeOf({ noSpaceAfter, start, end }: TaggedToken): string[] {
  const entries = noSpaceAfter ? ['SpaceAfter=No'] : [];
  if (start !== undefined) entries.push(`TokenRange=${start}:${end}`);
  return entries;
}

function compose(sentence: Sentence, column: Column): string {
  const row = (id: number | string, token: TaggedToken, misc: string[]): string =>
    `${fill([`${id}`, token.form, '_', '_', '_', '_'], token, column)}\t_\t_\t_\t${misc.join('|') || '_'}\n`;
  let output = `${sentence.startsParagraph ? '# newpar\n' : ''}# text = ${textOf(sentence)}\n`;
  for (const { form, first, last } of writtenTokens(sentence)) {
    const place = placeOf(sentence.tokens[last]);
    if (last > first) output += row(`${first + 1}-${last + 1}`, { form, tag: '_' }, place);
    for (let index = first; index <= last; index++) {
      const token = sentence.tokens[index];
      const misc = last > first ? [] : place;
      if (token.confidence !== undefined) misc.unshift(`Confidence=${token.confidence}`);
      output += row(index + 1, token, misc);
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
