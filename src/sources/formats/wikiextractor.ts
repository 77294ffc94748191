import { decodeXML } from 'entities/decode';
import type { LoosePiece, Piece } from '../chunk.ts';
import { type Collector, withPlainLineEnds } from '../collector.ts';
import { cut, throughLast } from '../cut.ts';
import { languageOfAddress } from '../declared-language.ts';
import type { Reading, StoredFile } from '../stored-file.ts';

const DOC_END = '\n</doc>';
/** The title may hold quotes, which old versions do not escape. */
const DOC_START = /^\s*<doc id="([^"\n]*)"([^\n]*)">[ \t]*\n/;

/** WikiExtractor escapes its text, and may repeat the title as the first line. */
export function extractorText(escaped: string, title: string | undefined): string {
  const text = decodeXML(escaped);
  const lineEnd = text.indexOf('\n');
  return lineEnd > 0 && text.slice(0, lineEnd).trimEnd() === title?.trimEnd() ? text.slice(lineEnd) : text;
}

export async function* splitDocs(entry: StoredFile, reading: Reading): AsyncGenerator<LoosePiece> {
  const rules = {
    wholeLength: (window: Buffer) => throughLast(window, DOC_END) || throughLast(window, '\r</doc>'),
  };
  for await (const { bytes, line } of cut(entry, reading, rules)) {
    const language = languageOfAddress(/ url="([^"]*)"/.exec(bytes.toString('latin1', 0, 512))?.[1]);
    yield { piece: { file: entry.name, format: 'wikiextractor', line, language }, bytes, isOwned: true };
  }
}

export function parseDocs(written: Buffer, piece: Piece, collector: Collector): void {
  const bytes = withPlainLineEnds(written);
  for (let start = 0, end = 0; start < bytes.length && !collector.isFull; start = end) {
    const close = bytes.indexOf(DOC_END, start);
    end = close < 0 ? bytes.length : close + DOC_END.length;
    if (!collector.decodes(piece, bytes, start, end)) continue;
    const doc = bytes.toString('utf8', start, close < 0 ? end : close + 1);
    if (close < 0 && doc.trim() === '') return;
    const [opening, id, attributes] = DOC_START.exec(doc) ?? [];
    if (opening === undefined || close < 0 || doc.includes('\n<doc id="', opening.length - 1)) {
      const problem =
        'this document lacks its <doc> or </doc> line. Mend the file, or go on with `skipErrors`.';
      collector.fault(
        piece,
        bytes.subarray(0, start + Math.max(0, doc.search(/\S/))),
        problem,
        'damaged documents',
      );
      continue;
    }
    const escaped = / title="(.*)/.exec(attributes)?.[1];
    const title = escaped && decodeXML(escaped);
    collector.addDocument(extractorText(doc.slice(opening.length), title), { id, title });
  }
}
