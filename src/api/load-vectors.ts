import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileError, UsageError } from '../base/errors.ts';
import { encodingsOf } from '../io/by-input.ts';
import { containerKind } from '../io/container-file.ts';
import type { Options } from '../options/index.ts';
import { VECTOR_FILE_NAME, withVectorFile } from '../vectors/file.ts';
import { NLPNET_FILES } from '../vectors/formats/names.ts';
import { inMemory, type VectorTable } from '../vectors/table.ts';

export type LoadOptions = Partial<Options<'loadVectors'>>;

/** The file that holds the vectors of a space, of nlpnet's folder, or of a path that is itself a file. */
export function vectorFileOf(path: string): string {
  if (!existsSync(path) || !statSync(path).isDirectory()) return path;
  const file = [VECTOR_FILE_NAME, NLPNET_FILES.matrix].map((name) => join(path, name)).find(existsSync);
  if (file) return file;
  const advice = 'If it is a space that is only counted, run "halvec reduce" on it; else name a vector file.';
  throw fileError(path, `this folder holds no vectors. ${advice}`);
}

/** Lends `use` any kind of vectors. The rows of halvec's own file stay on disk, so a few lookups load nothing. */
export async function withVectors<Result>(
  path: string,
  options: LoadOptions & { limit?: number },
  use: (table: VectorTable) => Result | Promise<Result>,
): Promise<Result> {
  if (options.infer)
    return withVectors(path, { ...options, infer: false }, (table) => use(table.inferring()));
  if (options.approximate) return use(await readTable(path, options));
  if (options.recall !== undefined)
    throw new UsageError('`recall` needs `approximate`; exact search misses nothing.');
  const file = vectorFileOf(path);
  const kind = containerKind(file);
  if (kind === undefined) {
    const { readVectors } = await import('../vectors/formats/read.ts');
    return use(
      await readVectors(file, { ...options, encoding: encodingsOf(options.encoding, [path])(path) }),
    );
  }
  if (kind === 'model') {
    const { modelVectors } = await import('../taggers/model/model.ts');
    return use(await modelVectors(readFileSync(file), file));
  }
  return withVectorFile(file, use);
}

/** Loads a space, a tagger model's tuned vectors, or a vector file of any supported format. */
export async function readTable(path: string, options: LoadOptions = {}): Promise<VectorTable> {
  if (!options.approximate) return withVectors(path, options, inMemory);
  const table = await readTable(path, { ...options, approximate: false, recall: undefined });
  const file = vectorFileOf(path);
  if (!existsSync(file) || !statSync(file).isFile()) {
    throw new UsageError('`approximate` saves its index beside the vectors, so they must be in a file.');
  }
  const { withGraph } = await import('../vectors/hnsw.ts');
  return withGraph(table, `${file}.hnsw`, options);
}
