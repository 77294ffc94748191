import { composed } from '../../text/key.ts';
import {
  type Column,
  featureColumnsOf,
  type Sentence,
  type TaggedToken,
  writtenTokens,
} from '../sentence.ts';
import { COLUMN_INDEX, ConlluParser, conlluLayout } from './conllu-parser.ts';
import type { CorpusFormat } from './format.ts';

const WORD_LINE = /^\d+\t/;

const LEMMA = 2;
/** All that comes before the combining marks is in NFC, in any order. */
const MAY_COMPOSE = /[\u0300-\uffff]/;
const ODD_SPACE = /[^\S ]|\x85|^ | $| {2}/;

/** A cell may not start or end in white space, nor have two in a row. Nothing but white space is written as `_`. */
const spaced = (text: string): string =>
  ODD_SPACE.test(text) ? text.replace(/[\s\x85]{2,}|[\t\n\r\x85]/g, ' ').trim() || '_' : text;

/** Puts a token's lemma and tag in their cells. */
function fill(cells: string[], { lemma, tag }: TaggedToken, column: Column): string {
  if (lemma) cells[LEMMA] = spaced(lemma);
  if (column === 'feats') {
    const { upos, feats } = featureColumnsOf(tag);
    cells[COLUMN_INDEX.upos] = upos;
    cells[COLUMN_INDEX.feats] = feats;
  } else {
    cells[COLUMN_INDEX[column]] = tag;
    // UPOS may not be empty.
    if (column === 'xpos' && cells[COLUMN_INDEX.upos] === '_') cells[COLUMN_INDEX.upos] = 'X';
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

const listed = (first: string, second: string): string =>
  first && second ? `${first}|${second}` : first || second;

/** The MISC entries on a written token's place in the text. `TokenRange` is UDPipe's, and counts code points. */
function placeOf({ codePointStart: start, codePointEnd: end }: TaggedToken, isGlued: boolean): string {
  return listed(isGlued ? 'SpaceAfter=No' : '', start === undefined ? '' : `TokenRange=${start}:${end}`);
}

/** A token that starts with an accent would put it on the one before, in `# text` alone. */
const wouldCompose = (form: string, next = ''): boolean =>
  next >= '\u0300' && composed(form + next) !== composed(form) + composed(next);

function compose(sentence: Sentence, column: Column): string {
  const rest = (misc: string): string => `\t_\t_\t_\t${misc || '_'}\n`;
  let [text, rows] = ['', ''];
  for (const { form: written, first, last, noSpaceAfter } of writtenTokens(sentence)) {
    const form = last > first ? spaced(written).replaceAll(' ', '') : spaced(written);
    const isGlued = noSpaceAfter && !wouldCompose(form, sentence.tokens[last + 1]?.form);
    text += isGlued ? form : `${form} `;
    const place = placeOf(sentence.tokens[last], isGlued);
    if (last > first) rows += `${first + 1}-${last + 1}\t${form}\t_\t_\t_\t_${rest(place)}`;
    for (let index = first; index <= last; index++) {
      const token = sentence.tokens[index];
      const confidence = token.confidence === undefined ? '' : `Confidence=${token.confidence}`;
      const misc = last > first ? confidence : listed(confidence, place);
      rows +=
        fill([`${index + 1}`, last > first ? token.form : form, '_', '_', '_', '_'], token, column) +
        rest(misc);
    }
  }
  return `${sentence.startsParagraph ? '# newpar\n' : ''}# text = ${text.trimEnd()}\n${rows}`;
}

export const conllu: CorpusFormat = {
  layout: conlluLayout,
  parser: (context) => new ConlluParser(context),
  write(sentence, column) {
    const lines = sentence.conllu
      ? rewrite(sentence.conllu, sentence.tokens, column)
      : compose(sentence, column);
    return `${MAY_COMPOSE.test(lines) ? composed(lines) : lines}\n`;
  },
};

export const newDocument = (id: string): string => `# newdoc id = ${composed(spaced(id))}\n`;

/** Returns a function that gives sentences written from scratch the `sent_id` that CoNLL-U asks for. */
export function createNumbering(): (written: string) => string {
  let count = 0;
  return (written) =>
    written.replace(/(^|\n)# text = /g, (_, before) => `${before}# sent_id = ${++count}\n# text = `);
}
