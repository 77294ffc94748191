// The one way in for text: compression, archives, encodings, and the files that are left out.

import { fileError } from '../base/errors.ts';
import { type ByteStream, countNewlines, NEWLINE, peek, startsWith } from '../io/bytes.ts';
import { DamageError } from '../io/compression/damage.ts';
import { decompress, isCompressed } from '../io/compression/index.ts';
import { NOT_TEXT, toUtf8 } from '../io/encoding.ts';
import { displayName, type ReadOptions, readStored } from '../io/open-bytes.ts';
import type { InputFile } from './files.ts';
import { asJsonLines } from './given-texts.ts';
import { isCode, isNamedAsCorpus, isSideFile } from './names.ts';
import {
  HEAD_BYTES,
  isBinary,
  isFormatted,
  recogniseContainer,
  type Skip,
  showsFormat,
} from './recognise.ts';
import type { Reading, StoredFile } from './stored-file.ts';

const MAX_ARCHIVE_DEPTH = 4;

/** A file whose format is known. Its bytes are UTF-8, unless it is Parquet. */
export interface OpenFile<Name> extends StoredFile {
  format: Name | 'parquet';
  /** The start of its text. */
  head: string;
  /** Its start before decoding. */
  storedHead: Buffer;
}

/** What a command makes of files. */
export interface Reader<Name extends string, Item> extends Reading {
  /** The format that the user named. */
  from?: Name;
  encoding?: string;
  recognise(name: string, head: string): Name | Skip;
  read(file: OpenFile<Name>): AsyncIterable<Item>;
}

interface Place {
  isNamed: boolean;
  /** How many archives lie around the file. */
  depth: number;
}

const peekStored = (bytes: ByteStream, { isLive }: Reading) =>
  peek(bytes, HEAD_BYTES, isLive ? (head) => head.includes(NEWLINE) : undefined);

async function* readText<Name extends string, Item>(
  { name, bytes: stored }: StoredFile,
  storedHead: Buffer,
  reader: Reader<Name, Item>,
): AsyncGenerator<Item> {
  const { from, isLive } = reader;
  // The headers beside a corpus are often in another encoding than its texts, and need not decode.
  const mayTranscode = reader.encoding !== undefined || startsWith(storedHead, '<?xml');
  if (mayTranscode && !from && !isLive && !storedHead.includes(0)) {
    const atSight = reader.recognise(name, new TextDecoder().decode(storedHead));
    if (typeof atSight !== 'string') return reader.skip(atSight.skip);
  }
  const isEnough = (start: Buffer): boolean => from !== undefined || showsFormat(start.toString());
  const decoded = toUtf8(stored, name, reader.encoding);
  const { head: start, bytes } = await peek(decoded, HEAD_BYTES, isLive ? isEnough : undefined);
  const head = start.toString();
  const format = from ?? reader.recognise(name, head);
  if (typeof format !== 'string') return reader.skip(format.skip);
  yield* reader.read({ name, bytes, format, head, storedHead });
}

async function* readContent<Name extends string, Item>(
  stored: StoredFile,
  reader: Reader<Name, Item>,
  { isNamed, depth }: Place,
): AsyncGenerator<Item> {
  const { name } = stored;
  const refuse = (problem: string): Error => fileError(name, problem);
  const { head, bytes } = await peekStored(stored.bytes, reader);
  const entry = { ...stored, bytes };
  const container = recogniseContainer(head);
  if (isFormatted(name, head)) {
    if (isNamed) throw refuse('this is a formatted document or an e-book. Save its text as plain text.');
    reader.skip('formatted documents and e-books');
  } else if (container === 'tar' || (container === 'zip' && (isNamed || /\.zip$/i.test(name)))) {
    if (depth === MAX_ARCHIVE_DEPTH)
      throw refuse(`archives are nested more than ${MAX_ARCHIVE_DEPTH} deep. Unpack it first.`);
    const { members } = await (container === 'tar'
      ? import('./archives/tar.ts')
      : import('./archives/zip.ts'));
    for await (const member of members(entry))
      yield* readEntry(member, reader, { isNamed: false, depth: depth + 1 });
  } else if (container === 'parquet' || (isNamed && reader.from === 'parquet')) {
    yield* reader.read({ ...entry, format: 'parquet', head: '', storedHead: head });
  } else if (isBinary(head, reader.encoding)) {
    if (!isNamed && !isNamedAsCorpus(name)) return reader.skip('binary files');
    const line = 1 + countNewlines(head.subarray(0, Math.max(0, head.indexOf(0))));
    throw new DamageError(`${name}:${line}: ${NOT_TEXT}`);
  } else if (!reader.from && isCode(name)) {
    throw refuse("by its name, this is a program or its settings. Leave it out, or give `from: 'text'`.");
  } else {
    yield* readText(entry, head, reader);
  }
}

async function* readEntry<Name extends string, Item>(
  stored: StoredFile,
  reader: Reader<Name, Item>,
  place: Place,
): AsyncGenerator<Item> {
  const { name } = stored;
  if (!place.isNamed && isSideFile(name)) return reader.skip('notes and indexes');
  let opened: ByteStream | undefined;
  try {
    const { head, bytes } = await peekStored(stored.bytes, reader);
    opened = bytes;
    const entry = isCompressed(head)
      ? { name, bytes: decompress(bytes, name, reader.decompression) }
      : { ...stored, bytes };
    yield* readContent(entry, reader, place);
  } catch (error) {
    if (!(error instanceof DamageError && reader.skipErrors)) throw error;
    reader.skip('damaged files, from the fault on');
  } finally {
    await opened?.[Symbol.asyncIterator]().return?.();
  }
}

/** Hands `reader` a file, or each file in an archive, and yields what it makes of them. */
export function openFile<Name extends string, Item>(
  { path, isStream, isNamed, texts }: InputFile,
  reader: Reader<Name, Item>,
  options: ReadOptions,
): AsyncGenerator<Item> {
  const entry = {
    name: displayName(path),
    bytes: texts ? asJsonLines(texts, options) : readStored(path, options),
    path: isStream ? undefined : path,
  };
  return readEntry(entry, reader, { isNamed, depth: 0 });
}
