// What the commands that make models have in common.

import { existsSync, statSync } from 'node:fs';
import { fileError } from '../base/errors.ts';
import type { Control } from '../base/progress.ts';
import { type ByInput, ownValue } from '../io/by-input.ts';
import { containerKind, readContainer } from '../io/container-file.ts';
import { checkNotInput } from '../io/output.ts';
import { describeModel, type ModelInfo } from '../taggers/model/describe.ts';
import { MODEL_FORMAT, type ModelMeta } from '../taggers/model/model.ts';
import type { VectorTable } from '../vectors/table.ts';
import { readTable } from './load-vectors.ts';

export const readModelInfo = (path: string): ModelInfo =>
  readContainer<ModelMeta, ModelInfo>(path, MODEL_FORMAT, ({ header }) => describeModel(header, path));

/** Only an earlier model may be replaced, and not one that is an input. */
export function checkModelOutput(output: string, inputs: string[]): void {
  if (!existsSync(output) || (statSync(output).isFile() && statSync(output).size === 0)) return;
  checkNotInput(output, inputs);
  if (containerKind(output) !== MODEL_FORMAT.kind)
    throw fileError(output, 'this exists and is not a model. Choose another output, or remove it.');
  // Refuses a newer release's.
  readModelInfo(output);
}

export async function openVectors({
  vectors,
  encoding,
  onProgress,
  signal,
}: { vectors?: string | VectorTable; encoding?: ByInput } & Control): Promise<VectorTable | undefined> {
  if (typeof vectors !== 'string') return vectors;
  // The encoding given for all inputs is the corpus's.
  if (!/^https?:\/\//i.test(vectors)) return readTable(vectors, { encoding: ownValue(encoding, vectors) });
  return (await import('../http/fetch-table.ts')).fetchVectorTable(vectors, { onProgress, signal });
}
