import { createHash } from 'node:crypto';
import type { ReadOptions } from '../io/open-bytes.ts';
import type { LoosePiece } from './chunk.ts';
import { loadSplitter } from './formats/index.ts';
import type { Format } from './input-options.ts';
import type { ListedFile } from './inputs.ts';
import { type OpenFile, openFile, type Reader } from './open.ts';
import { recognise } from './recognise.ts';
import type { Reading } from './stored-file.ts';

/** A shorter file may equal another by chance. */
const TELLING_BYTES = 256;

async function* split(file: OpenFile<Format>, reading: Reading): AsyncGenerator<LoosePiece> {
  const { format, storedHead } = file;
  let isDue = storedHead.length >= TELLING_BYTES;
  for await (const part of (await loadSplitter(format))(file, reading)) {
    if (isDue)
      part.piece.fingerprint = createHash('sha256').update(storedHead).digest('base64url').slice(0, 16);
    isDue = false;
    yield part;
  }
}

/** Cuts a file, whatever its compression, archive and format, into pieces of whole documents. */
export function filePieces(
  file: ListedFile<Format>,
  reading: Reading,
  options: ReadOptions,
): AsyncGenerator<LoosePiece> {
  const reader: Reader<Format, LoosePiece> = {
    ...reading,
    from: file.from,
    encoding: file.encoding,
    recognise: (name, head) => recognise(name, head, reading.textField),
    read: (opened) => split(opened, reading),
  };
  return openFile(file, reader, options);
}
