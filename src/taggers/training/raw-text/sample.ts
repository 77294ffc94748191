import { closeSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { bytesOf, sumOf } from '../../../base/arrays.ts';
import { checksumOf } from '../../../kernels/checksum.ts';

/** Hands `write` all the text, in pieces of whole paragraphs, one a line. */
export type ReadText = (write: (lines: Uint8Array) => void) => Promise<unknown>;

interface Paragraph {
  /** A hash of its bytes, which stands in for a random number. */
  lot: number;
  position: number;
  length: number;
}

const NEWLINE = 10;
/** Shorter lines are headings, and the ends of lists. */
const MIN_BYTES = 16;

/** The paragraphs with the lowest lots that fill so many bytes, each once. */
function lowest(paragraphs: Paragraph[], bytes: number): Paragraph[] {
  const kept: Paragraph[] = [];
  let room = bytes;
  for (const paragraph of paragraphs.sort((a, b) => a.lot - b.lot || a.position - b.position)) {
    if (paragraph.lot === kept.at(-1)?.lot) continue;
    kept.push(paragraph);
    room -= paragraph.length;
    if (room <= 0) break;
  }
  return kept;
}

/** An even sample of a text's paragraphs, in random order. They wait in a file, so the text may be of any size. */
export class TextSample {
  #paragraphs: Paragraph[] = [];
  readonly #file: number;

  constructor(private readonly path: string) {
    this.#file = openSync(path, 'w+');
  }

  get bytes(): number {
    return sumOf(this.#paragraphs, ({ length }) => length);
  }

  /** The same for the same sample. */
  get fingerprint(): number {
    return checksumOf(bytesOf(Uint32Array.from(this.#paragraphs, ({ lot }) => lot)));
  }

  async draw(read: ReadText, bytes: number): Promise<void> {
    let [written, held, highestLot] = [0, 0, Number.POSITIVE_INFINITY];
    await read((lines) => {
      const chosen: Uint8Array[] = [];
      for (let start = 0, end = 0; start < lines.length; start = end) {
        end = lines.indexOf(NEWLINE, start) + 1 || lines.length;
        const line = lines.subarray(start, end);
        const lot = line.length < MIN_BYTES || line.length > bytes ? Number.NaN : checksumOf(line);
        if (!(lot <= highestLot)) continue;
        this.#paragraphs.push({ lot, position: written, length: line.length });
        chosen.push(line);
        written += line.length;
        held += line.length;
      }
      writeSync(this.#file, Buffer.concat(chosen));
      if (held < 2 * bytes) return;
      this.#paragraphs = lowest(this.#paragraphs, bytes);
      held = this.bytes;
      if (held >= bytes) highestLot = (this.#paragraphs.at(-1) as Paragraph).lot;
    });
    this.#paragraphs = lowest(this.#paragraphs, bytes);
  }

  /** The paragraphs of one of some equal parts. */
  *part(number: number, parts: number): Generator<string> {
    for (let place = number; place < this.#paragraphs.length; place += parts) {
      const { position, length } = this.#paragraphs[place];
      const bytes = Buffer.allocUnsafe(length);
      readSync(this.#file, bytes, 0, length, position);
      yield bytes.toString();
    }
  }

  close(): void {
    closeSync(this.#file);
    rmSync(this.path, { force: true });
  }
}
