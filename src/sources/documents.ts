// For a command that answers each document by itself, where `Corpus` runs them together.
import { asBuffer } from '../io/bytes.ts';
import type { Label, ParseSettings } from './chunk.ts';
import { Collector } from './collector.ts';
import { loadParser, loadSplitter } from './formats/index.ts';
import type { Format } from './input-options.ts';
import type { OpenFile } from './open.ts';
import type { Reading } from './stored-file.ts';

export interface Document extends Label {
  /** A record's is as its field has it. */
  text: string;
}

class DocumentCollector extends Collector {
  readonly documents: Document[] = [];

  constructor(
    settings: ParseSettings,
    private readonly onSkip: Reading['skip'],
  ) {
    super(settings, Number.POSITIVE_INFINITY);
  }

  override skip(reason: string): void {
    this.onSkip(reason);
  }

  override addDocument(text: string | Uint8Array, label?: Label): void {
    this.documents.push({ ...label, text: typeof text === 'string' ? text : asBuffer(text).toString() });
  }
}

/** The documents of a file in any format but plain text, as they come. `language` is for a dump that declares none. */
export async function* readDocuments(
  file: OpenFile<Exclude<Format, 'text'>>,
  reading: Reading,
  language: string,
): AsyncGenerator<Document[]> {
  const { textField, skipErrors, skip } = reading;
  const collector = new DocumentCollector({ language, isLanguageGiven: false, textField, skipErrors }, skip);
  for await (const { bytes, piece } of (await loadSplitter(file.format))(file, reading)) {
    (await loadParser(piece.format))(asBuffer(bytes), piece, collector);
    yield collector.documents.splice(0);
  }
}
