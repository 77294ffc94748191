// Node's loaders take what the browser's do, and paths and other tools' formats too.

import { fileURLToPath } from 'node:url';
import { UsageError } from '../base/errors.ts';
import { parseOptions } from '../base/options.ts';
import { valueFor } from '../io/by-input.ts';
import { hasContainerSignature } from '../io/container.ts';
import type { GivenTo } from '../options/index.ts';
import * as schemas from '../options/index.ts';
import { readTagger, readUserLists } from '../taggers/streaming/read-tagger.ts';
import { TextTagger } from '../taggers/text-tagger.ts';
import type { VectorTable } from '../vectors/table.ts';
import { readTable } from './load-vectors.ts';
import { type FileSource, fetchFile, storedVectors, taggerFrom } from './portable.ts';

function pathOf(source: FileSource): string | undefined {
  if (source instanceof URL) return source.protocol === 'file:' ? fileURLToPath(source) : undefined;
  return typeof source === 'string' && !/^https?:\/\//i.test(source) ? source : undefined;
}

/** Opens a model from its path, its URL or its bytes. */
export async function loadTagger(source: FileSource, given: GivenTo<'loadTagger'> = {}): Promise<TextTagger> {
  const lists = await readUserLists(parseOptions(schemas.loadTagger, given));
  const path = pathOf(source);
  return path === undefined ? taggerFrom(source, lists) : new TextTagger(await readTagger(path, lists));
}

/** Loads a space by its path, or a model's tuned vectors or a vector file of any format by its path, URL or bytes. */
export async function loadVectors(
  source: FileSource,
  given: GivenTo<'loadVectors'> = {},
): Promise<VectorTable> {
  const options = parseOptions(schemas.loadVectors, given);
  const path = pathOf(source);
  if (path !== undefined) return readTable(path, options);
  if (options.approximate || options.recall)
    throw new UsageError('`approximate` saves its index beside the vectors, so give their path.');
  const file = await fetchFile(source, 'vectors', options.signal);
  const table = hasContainerSignature(file.bytes)
    ? await storedVectors(file)
    : await (await import('../vectors/formats/read.ts')).readVectors(
        file.name,
        { ...options, encoding: valueFor(options.encoding, file.name) },
        file.bytes,
      );
  return options.infer ? table.inferring() : table;
}
