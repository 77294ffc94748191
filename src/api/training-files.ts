// What the commands that make models have in common.

import { existsSync, statSync } from 'node:fs';
import { fileError } from '../base/errors.ts';
import { ownValue } from '../io/by-input.ts';
import { containerKind, readHeader } from '../io/container-file.ts';
import { checkNotInput } from '../io/output.ts';
import type { Options } from '../options/index.ts';
import { describeModel, type ModelInfo } from '../taggers/model/describe.ts';
import { MODEL_FORMAT } from '../taggers/model/model.ts';
import type { VectorTable } from '../vectors/table.ts';
import { readTable } from './load-vectors.ts';

export const readModelInfo = (path: string): ModelInfo => describeModel(readHeader(path, MODEL_FORMAT), path);

/** Only an earlier model may be replaced, and not one that is an input. */
export function checkModelOutput(output: string, inputs: string[]): void {
  if (!existsSync(output) || (statSync(output).isFile() && statSync(output).size === 0)) return;
  checkNotInput(output, inputs);
  if (containerKind(output) !== MODEL_FORMAT.kind)
    throw fileError(output, 'this exists and is not a model. Choose another output, or remove it.');
  // Refuses a newer release's.
  readModelInfo(output);
}

export async function openVectors(options: Options<'train' | 'crossval'>): Promise<VectorTable | undefined> {
  const { vectors, encoding, onProgress, signal } = options;
  if (typeof vectors !== 'string') return vectors;
  // The encoding given for all inputs is the corpus's.
  if (!/^https?:\/\//i.test(vectors)) return readTable(vectors, { encoding: ownValue(encoding, vectors) });
  return (await import('../http/fetch-table.ts')).fetchVectorTable(vectors, { onProgress, signal });
}
