import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { fileError } from '../../base/errors.ts';
import type { Control } from '../../base/progress.ts';
import { startsWith } from '../../io/bytes.ts';
import { hasContainerSignature } from '../../io/container.ts';
import { displayName } from '../../io/open-bytes.ts';
import { decodeVectors } from '../layout.ts';
import type { VectorTable } from '../table.ts';
import type { Source } from './builder.ts';
import { isSemanticVectorsHeader, word2vecHeader } from './headers.ts';
import type { InputFormat } from './names.ts';
import { HEAD_BYTES, openVectorFile } from './open.ts';
import { readSemanticVectorsBinary, readWord2vecBinary } from './read-binary.ts';
import { FASTTEXT_MAGIC, readFastTextModel } from './read-fasttext.ts';
import { NPY_SIGNATURE, readNpy } from './read-npy.ts';
import { readTextVectors } from './read-text.ts';
import { findWordFile } from './word-files.ts';

export interface FileOptions extends Control {
  from?: InputFormat;
  encoding?: string;
  words?: string;
  repair?: boolean;
}

/** The formats that open with a signature, which outweighs `from`. */
function signedFormat(head: Buffer): InputFormat | undefined {
  if (hasContainerSignature(head)) return 'halvec';
  if (startsWith(head, NPY_SIGNATURE)) return 'npy';
  if (head.length >= 4 && head.readInt32LE() === FASTTEXT_MAGIC) return 'fasttext-binary';
  return undefined;
}

function guessFormat(head: Buffer, { name, encoding }: Source): InputFormat {
  const text = head.toString('latin1');
  if (/^(?:\xff\xfe|\xfe\xff)/.test(text) || /^utf-?16/i.test(encoding ?? '')) return 'word2vec';
  // The byte that gives the header's length can be a space, which text might open with too.
  const goesOnAsText = /^[\s!-~]{1,64}\n[^|\0]+\|-?\d[\d.]*[|\r\n]/.test(text);
  if (isSemanticVectorsHeader(text.slice(1, 64)) && !goesOnAsText) {
    return 'semanticvectors-binary';
  }
  const hasControlBytes = head.some((byte) => byte < 0x09);
  const [firstLine, firstRow = ''] = text.split('\n', 2);
  if (word2vecHeader(firstLine)) {
    // Floats all but surely hold a control byte; in a file of very few, they are at least not UTF-8.
    const opensAsText = /(?:[ \t][-+.\de]*\d){2}\s*$/i.test(firstRow);
    const isBinary = hasControlBytes || (head.length < HEAD_BYTES && !isUtf8(head));
    return isBinary && !opensAsText ? 'word2vec-binary' : 'word2vec';
  }
  if (!hasControlBytes) return 'word2vec';
  const advice =
    head[0] === 0x80 ? "For gensim's own files, call save_word2vec_format first." : 'Check the path.';
  throw fileError(name, `this binary file is in no vector format that halvec reads. ${advice}`);
}

function readAs(
  format: InputFormat,
  source: Source,
  wordFile: () => string | undefined,
): Promise<VectorTable> {
  switch (format) {
    case 'word2vec':
    case 'fasttext':
    case 'semanticvectors':
      return readTextVectors(source);
    case 'glove':
      return readTextVectors(source, false);
    case 'word2vec-binary':
      return readWord2vecBinary(source);
    case 'semanticvectors-binary':
      return readSemanticVectorsBinary(source);
    case 'fasttext-binary':
      return readFastTextModel(source);
    case 'npy':
    case 'nlpnet':
      return readNpy(source, wordFile());
    case 'halvec':
      return buffer(source.bytes).then((bytes) => decodeVectors(bytes, source.name));
  }
}

/** Reads a file of any vector format, compressed or not. It may stop after `limit` rows. `held` is its bytes, if it is not on disk. */
export async function readVectors(
  path: string,
  options: FileOptions & { limit?: number },
  held?: Uint8Array,
): Promise<VectorTable> {
  const { from, encoding, repair, limit } = options;
  const { head, bytes } = await openVectorFile(path, options, held);
  const source = { name: displayName(path), bytes, encoding, repair, limit };
  try {
    const format = signedFormat(head) ?? from ?? guessFormat(head, source);
    return await readAs(format, source, () => options.words ?? (held ? undefined : findWordFile(path)));
  } finally {
    await bytes[Symbol.asyncIterator]().return?.();
  }
}
