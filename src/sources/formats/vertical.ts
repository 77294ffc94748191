// Corpora with marks such as <p> and <s> around a token a line (CETEMPúblico, brWaC) or a sentence a line (CETENFolha).
import { decodeXML } from 'entities/decode';
import { NEWLINE } from '../../io/bytes.ts';
import type { Label, LoosePiece, Piece } from '../chunk.ts';
import { type Collector, withPlainLineEnds } from '../collector.ts';
import { cut, throughLast } from '../cut.ts';
import type { Reading, StoredFile } from '../stored-file.ts';

const [TAB, SPACE, SLASH, OPEN, CLOSE, G, S] = Buffer.from('\t /<>gs');
const DOCUMENT_ENDS = ['</ext>', '</doc>', '</text>'];
const DOCUMENT_MARK = /^<\/?(?:ext|doc|text)[\s>]/i;
const MARKS = /<\/?([a-z][\w.-]*)(?:\s[^<>]*)?\/?>/gi;
/** Titles, authors, items of lists and boxes stand apart, as paragraphs do. */
const PARAGRAPH = /^(?:p|t|a|li|head|caixa|situacao|ext|doc|text)$/i;
const ID = /\s(?:docid|id|n)=(?:"([^"]*)"|([^\s>]+))/;
/** brWaC does not escape the quotes in a title. */
const TITLE = /\stitle="(.*?)"(?=\s+\w+=|\s*>$)/;

/** Between documents if it can be, since a corpus may mark none. */
function wholeLength(window: Buffer): number {
  for (const mark of [...DOCUMENT_ENDS, '</p>', '</s>']) {
    const length = throughLast(window, mark);
    if (length > 0) return length;
  }
  return 0;
}

export async function* splitVertical(entry: StoredFile, reading: Reading): AsyncGenerator<LoosePiece> {
  for await (const { bytes, line } of cut(entry, reading, { wholeLength }))
    yield { piece: { file: entry.name, format: 'vertical', line }, bytes, isOwned: true };
}

function labelOf(mark: string): Label {
  const [, quoted, bare] = ID.exec(mark) ?? [];
  const title = TITLE.exec(mark.slice(0, 4096))?.[1];
  return { id: quoted ?? bare, title: title && decodeXML(title) };
}

/** Works on bytes, since such a corpus has billions of lines. A document's text is never longer than its source. */
export function parseVertical(written: Buffer, piece: Piece, collector: Collector): void {
  const bytes = withPlainLineEnds(written);
  const text = Buffer.allocUnsafe(bytes.length + 1);
  let [length, textStart, documentStart] = [0, 0, 0];
  /** What stands before the next token: a space, a line end, or 0 for nothing. */
  let gap = 0;
  let label: Label = {};
  const endDocument = (end: number): void => {
    if ((length > textStart || label.id) && collector.decodes(piece, bytes, documentStart, end)) {
      const document = text.subarray(textStart, length);
      collector.addDocument(document.includes('&') ? decodeXML(document.toString()) : document, label);
    }
    [textStart, documentStart, gap] = [length, end, 0];
  };
  const addWords = (words: string): void => {
    if (!words) return;
    if (gap) text[length++] = gap;
    length += text.write(words, length, 'latin1');
    gap = SPACE;
  };
  const addMarkedLine = (start: number, end: number): void => {
    const line = bytes.toString('latin1', start, end);
    if (DOCUMENT_MARK.test(line) && !line.includes('</', 1)) {
      endDocument(start);
      label = line[1] === '/' ? {} : labelOf(bytes.toString('utf8', start, end).trimEnd());
      return;
    }
    // Text and the names of marks, in turn. Only ASCII spaces are trimmed: these are bytes, not letters.
    for (const [index, part] of line.split(MARKS).entries()) {
      if (index % 2 === 0) addWords(part.split('\t', 1)[0].replace(/^ +|(?<! ) +$/g, ''));
      else if (part === 'g' && gap === SPACE) gap = 0;
      else if (length > textStart && PARAGRAPH.test(part)) gap = NEWLINE;
    }
  };
  for (let at = 0; at < bytes.length; at++) {
    const first = bytes[at];
    if (first <= SPACE) continue;
    if (first !== OPEN) {
      if (gap) text[length++] = gap;
      for (let byte = first; byte > NEWLINE || byte < TAB; byte = bytes[++at]) text[length++] = byte;
      while (text[length - 1] === SPACE) length--;
      while (at < bytes.length && bytes[at] !== NEWLINE) at++;
      gap = SPACE;
      continue;
    }
    // The commonest marks need no string: <s>, </s> and <g/>.
    const name = bytes[at + 1] === SLASH ? at + 2 : at + 1;
    if (bytes[name] === S && bytes[name + 1] === CLOSE && bytes[name + 2] === NEWLINE) {
      at = name + 2;
    } else if (bytes[name] === G && bytes[name + 1] === SLASH && bytes[name + 3] === NEWLINE) {
      if (gap === SPACE) gap = 0;
      at = name + 3;
    } else {
      const end = bytes.indexOf(NEWLINE, at) + 1 || bytes.length + 1;
      addMarkedLine(at, end - 1);
      if (collector.isFull) return;
      at = end - 1;
    }
  }
  endDocument(bytes.length);
}
