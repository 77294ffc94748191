import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { type Control, startStage } from '../../base/progress.ts';
import type { ByInput } from '../../io/by-input.ts';
import { hasContainerSignature, PREAMBLE_BYTES } from '../../io/container.ts';
import { readContainer } from '../../io/container-file.ts';
import { readLines } from '../../io/lines.ts';
import { displayName } from '../../io/open-bytes.ts';
import { compileLexicon } from './compile.ts';
import { LEXICON_FORMAT, Lexicon } from './lexicon.ts';

/** Opens a compiled dictionary, or compiles one from its text. */
export async function readLexicon(
  path: string,
  options: Control & { encoding?: ByInput } = {},
): Promise<Lexicon> {
  const file = await stat(path).catch(() => undefined);
  const [head] = file?.isFile() ? await createReadStream(path, { end: PREAMBLE_BYTES }).toArray() : [];
  if (head && hasContainerSignature(head))
    return readContainer(path, LEXICON_FORMAT, (stored) => new Lexicon(stored.array.bind(stored)));
  const advance = startStage(options, 'compiling the dictionary', 'bytes', file?.size || undefined);
  const onRead = (bytes: number): void => {
    options.signal?.throwIfAborted();
    advance(bytes);
  };
  return compileLexicon(readLines(path, { encoding: options.encoding, onRead }), displayName(path));
}
