// Short documents are tagged many to a block, which is faster, and each keeps offsets of its own.
import type { Document } from '../../sources/documents.ts';
import { BLOCK_LENGTH, BlockCutter, type Cutting } from '../../text/blocks.ts';
import { countCodePoints } from '../../text/code-points.ts';
import { unwrapText } from '../../text/wrapping.ts';
import type { Span } from './tag-block.ts';

/** No sentence runs across it. */
const PARAGRAPH_GAP = '\n\n';

export interface DocumentBlock {
  text: string;
  offset: number;
  codePointOffset: number;
  spans: Span[];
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
  #count = 0;

  /** A record's text is raw. In other documents, each line is known to be a paragraph. */
  constructor(
    private readonly cutting: Cutting,
    private readonly holdsRecords: boolean,
    private readonly wrapped?: boolean,
  ) {}

  /** Yields the blocks that the document fills. */
  *push({ id, text }: Document): Generator<DocumentBlock> {
    this.#count++;
    const document = id ?? String(this.#count);
    let [offset, codePointOffset, startsDocument] = [0, 0, true];
    for (const paragraph of this.holdsRecords ? [unwrapText(text, this.wrapped)] : paragraphsOf(text)) {
      const pieces =
        paragraph.length < BLOCK_LENGTH
          ? [{ text: paragraph, offset: 0 }]
          : new BlockCutter(this.cutting).push(paragraph, true);
      for (const piece of pieces) {
        if (piece.offset > 0 || this.#text.length + piece.text.length > BLOCK_LENGTH) yield* this.flush();
        if (piece.offset === 0) this.#text += PARAGRAPH_GAP;
        this.#spans.push({ start: this.#text.length, offset, codePointOffset, document, startsDocument });
        this.#text += piece.text;
        offset += piece.text.length;
        codePointOffset += countCodePoints(piece.text);
        startsDocument &&= !piece.text.trim();
      }
    }
  }

  *flush(): Generator<DocumentBlock> {
    const [text, spans] = [this.#text, this.#spans];
    [this.#text, this.#spans] = ['', []];
    if (spans.length > 0)
      yield { text, spans, offset: spans[0].offset, codePointOffset: spans[0].codePointOffset };
  }
}
