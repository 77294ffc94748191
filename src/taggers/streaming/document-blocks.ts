// Short documents are tagged many to a block, which is faster, and each keeps offsets of its own.
import type { Document } from '../../sources/documents.ts';
import { BLOCK_LENGTH, BlockCutter, type Cutting } from '../../text/blocks.ts';
import { countCodePoints } from '../../text/code-points.ts';
import { unwrapText } from '../../text/wrapping.ts';
import type { RecordFrame } from './record-frames.ts';
import type { InputBlock, Span } from './tag-block.ts';

/** No sentence runs across it. */
const PARAGRAPH_GAP = '\n\n';
const MAX_CARRIED = 8 * BLOCK_LENGTH;

export interface Packing {
  /** Blocks are about so long, where the text allows it. No result depends on that. */
  blockLength: number;
  wrapped?: boolean;
}

interface Source extends Packing {
  name: string;
  /** A record's text is raw. In other documents, each line is known to be a paragraph. */
  holdsRecords: boolean;
}

/** The lines that `extract` writes for a text, with the line ends between them. */
const paragraphsOf = (text: string): string[] =>
  text
    .split(/\r\n?|\n/)
    .filter((line) => /[^\0- ]/.test(line))
    .join('\n')
    .trim()
    .split(/(?<=\n)/);

/** Packs the documents of one file. */
export class DocumentPacker {
  #text = '';
  #spans: Span[] = [];
  /** The length of the records' own fields, which wait with their text. */
  #carried = 0;
  #count = 0;

  constructor(
    private readonly cutting: Cutting,
    private readonly source: Source,
  ) {}

  /** Returns the blocks that the document fills. */
  push({ id, text }: Document, frame?: RecordFrame): InputBlock[] {
    const { holdsRecords, wrapped, blockLength } = this.source;
    const blocks = this.#carried > MAX_CARRIED ? this.flush() : [];
    this.#count++;
    const document = id ?? String(this.#count);
    let [offset, codePointOffset, startsDocument] = [0, 0, true];
    for (const paragraph of holdsRecords ? [unwrapText(text, wrapped)] : paragraphsOf(text)) {
      const pieces =
        paragraph.length < BLOCK_LENGTH
          ? [{ text: paragraph, offset: 0 }]
          : new BlockCutter(this.cutting).push(paragraph, true);
      for (const piece of pieces) {
        if (piece.offset > 0 || this.#text.length + piece.text.length > blockLength)
          blocks.push(...this.flush());
        if (piece.offset === 0) this.#text += PARAGRAPH_GAP;
        const opening = offset === 0 ? frame?.opening : undefined;
        const closing = offset + piece.text.length === paragraph.length ? frame?.closing : undefined;
        const start = this.#text.length;
        this.#spans.push({ start, offset, codePointOffset, document, startsDocument, opening, closing });
        this.#text += piece.text;
        this.#carried += opening?.length ?? 0;
        offset += piece.text.length;
        codePointOffset += countCodePoints(piece.text);
        startsDocument &&= !piece.text.trim();
      }
    }
    return blocks;
  }

  flush(): InputBlock[] {
    const [text, spans] = [this.#text, this.#spans];
    [this.#text, this.#spans, this.#carried] = ['', [], 0];
    if (spans.length === 0) return [];
    const [{ offset, codePointOffset }] = spans;
    const { name, wrapped } = this.source;
    return [
      { text, spans, offset, codePointOffset, name, firstLine: 1, from: 'text', linesEnd: wrapped === false },
    ];
  }
}
