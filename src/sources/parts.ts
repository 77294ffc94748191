import { createHash } from 'node:crypto';
import { inputError } from '../base/errors.ts';
import { type ByteStream, countNewlines, peek } from '../io/bytes.ts';
import { DamageError } from '../io/compression/damage.ts';
import { decompress, isCompressed } from '../io/compression/index.ts';
import { NOT_TEXT, toUtf8 } from '../io/encoding.ts';
import { displayName, type ReadOptions, readStored } from '../io/open-bytes.ts';
import type { Part } from './chunk.ts';
import type { Entry, Reading } from './entry.ts';
import type { InputFile } from './files.ts';
import { loadSplitter } from './formats/index.ts';
import { isNamedAsCorpus, isSideFile } from './names.ts';
import { HEAD_BYTES, isBinary, recognise, recogniseContainer } from './recognise.ts';

const MAX_ARCHIVE_DEPTH = 4;
/** A shorter file may equal another by chance. */
const TELLING_BYTES = 256;

interface Place {
  isNamed: boolean;
  /** How many archives lie around the file. */
  depth: number;
}

async function* fingerprinted(parts: AsyncIterable<Part>, head: Buffer): AsyncGenerator<Part> {
  let isDue = head.length >= TELLING_BYTES;
  for await (const part of parts) {
    if (isDue) part.piece.fingerprint = createHash('sha256').update(head).digest('base64url').slice(0, 16);
    isDue = false;
    yield part;
  }
}

async function* textParts(entry: Entry, storedHead: Buffer, reading: Reading): AsyncGenerator<Part> {
  // The headers beside a corpus are often in another encoding than its texts, and need not decode.
  const atSight = reading.from ?? recognise(entry.name, storedHead.toString('latin1'), reading.textField);
  if (typeof atSight !== 'string') return reading.skip(atSight.skip);
  const { head, bytes } = await peek(toUtf8(entry.bytes, entry.name, reading.encoding), HEAD_BYTES);
  const recognised = recognise(entry.name, head.toString(), reading.textField);
  const format = reading.from ?? recognised;
  if (typeof format !== 'string') return reading.skip(format.skip);
  yield* (await loadSplitter(format))({ name: entry.name, bytes }, reading);
}

async function* contentParts(
  stored: Entry,
  reading: Reading,
  { isNamed, depth }: Place,
): AsyncGenerator<Part> {
  const { name } = stored;
  const { head, bytes } = await peek(stored.bytes, HEAD_BYTES);
  const entry = { ...stored, bytes };
  const container = recogniseContainer(head);
  // Office documents and e-books are zip files too.
  if (container === 'tar' || (container === 'zip' && (isNamed || /\.zip$/i.test(name)))) {
    if (depth === MAX_ARCHIVE_DEPTH) {
      throw inputError(
        name,
        undefined,
        `archives are nested more than ${MAX_ARCHIVE_DEPTH} deep. Unpack it first.`,
      );
    }
    const { members } = await (container === 'tar'
      ? import('./archives/tar.ts')
      : import('./archives/zip.ts'));
    for await (const member of members(entry))
      yield* entryParts(member, reading, { isNamed: false, depth: depth + 1 });
  } else if (container === 'parquet' || (isNamed && reading.from === 'parquet')) {
    yield* fingerprinted((await loadSplitter('parquet'))(entry, reading), head);
  } else if (isBinary(head, reading.encoding)) {
    if (!isNamed && !isNamedAsCorpus(name)) return reading.skip('binary files');
    const line = 1 + countNewlines(head.subarray(0, Math.max(0, head.indexOf(0))));
    throw new DamageError(`${name}:${line}: ${NOT_TEXT}`);
  } else {
    yield* fingerprinted(textParts(entry, head, reading), head);
  }
}

async function* entryParts(stored: Entry, reading: Reading, place: Place): AsyncGenerator<Part> {
  if (!place.isNamed && isSideFile(stored.name)) return reading.skip('notes and indexes');
  const { name } = stored;
  let opened: ByteStream | undefined;
  try {
    const { head, bytes } = await peek(stored.bytes, HEAD_BYTES);
    opened = bytes;
    const entry = isCompressed(head)
      ? { name, bytes: decompress(bytes, name, reading.decompression) }
      : { ...stored, bytes };
    yield* contentParts(entry, reading, place);
  } catch (error) {
    if (!(error instanceof DamageError && reading.skipErrors)) throw error;
    reading.skip('damaged files, from the fault on');
  } finally {
    await opened?.[Symbol.asyncIterator]().return?.();
  }
}

/** Opens a file, whatever its compression, archive and format, and cuts it into parts of whole documents. */
export function fileParts(file: InputFile, reading: Reading, options: ReadOptions): AsyncGenerator<Part> {
  const { path, isStream, isNamed } = file;
  const bytes = readStored(path, options);
  const entry = { name: displayName(path), bytes, path: isStream ? undefined : path };
  return entryParts(entry, reading, { isNamed, depth: 0 });
}
