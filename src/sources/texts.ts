// Each line of plain text, and each document of any other format, by itself and with an id.
import { decodeText, splitLines } from '../io/lines.ts';
import type { ReadOptions } from '../io/open-bytes.ts';
import { readDocuments } from './documents.ts';
import type { Format } from './input-options.ts';
import type { ListedFile } from './inputs.ts';
import { type OpenFile, openFile } from './open.ts';
import { recognise } from './recognise.ts';
import type { Reading } from './stored-file.ts';

export interface TextBatch {
  /** Of the file, or of an archive's member. */
  name: string;
  texts: string[];
  /** A document's own id, or else the number of the line or the document in its file, from 1. */
  ids: (string | number)[];
}

async function* batchesIn(
  file: OpenFile<Format>,
  reading: Reading,
  language: string,
): AsyncGenerator<TextBatch> {
  const { name, format, bytes } = file;
  if (format === 'text') {
    for await (const { lines, firstLine } of splitLines(decodeText(bytes, name, 'utf-8'), name))
      yield { name, texts: lines, ids: lines.map((_, index) => firstLine + index) };
    return;
  }
  let count = 0;
  for await (const documents of readDocuments({ ...file, format }, reading, language)) {
    const ids = documents.map(({ id }, index) => id ?? count + index + 1);
    count += documents.length;
    yield { name, texts: documents.map(({ text }) => text), ids };
  }
}

/** `language` is for a dump that declares none. */
export function readTexts(
  file: ListedFile<Format>,
  given: Pick<Reading, 'textField' | 'skipErrors' | 'skip'>,
  language: string,
  options: ReadOptions,
): AsyncGenerator<TextBatch> {
  const { textField, skipErrors, skip } = given;
  const decompression = { onLostBlock: skipErrors ? () => skip('corrupt bzip2 blocks') : undefined };
  const reading = { ...given, decompression, isLive: file.isStream && !file.texts };
  return openFile<Format, TextBatch>(
    file,
    {
      ...reading,
      from: file.from,
      encoding: file.encoding,
      recognise: (name, head) => recognise(name, head, textField),
      read: (opened) => batchesIn(opened, reading, language),
    },
    options,
  );
}
