import { sumOf } from '../base/arrays.ts';
import { UsageError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import { displayName } from '../io/open-bytes.ts';
import { checkNotInput, withOutput } from '../io/output.ts';
import type { Options } from '../options/index.ts';
import { addSkipped, type Skipped } from '../sources/chunk.ts';
import { filesOf } from '../sources/corpus.ts';
import type { Format } from '../sources/input-options.ts';
import type { ListedFile } from '../sources/inputs.ts';
import { checkYield, emptyTally } from '../sources/summary.ts';
import { readTexts } from '../sources/texts.ts';
import { DEFAULT_LANGUAGE } from '../text/settings.ts';
import { wordFileFor } from '../vectors/formats/word-files.ts';
import { inMemory, type VectorTable } from '../vectors/table.ts';
import { embedTexts } from '../vectors/texts/embed.ts';
import { asJsonLines, type EmbeddedBatch, writeMatrix } from '../vectors/texts/write.ts';
import { withTable } from './lookups.ts';
import { filesOfVectors } from './vector-files.ts';

export interface EmbedSummary {
  texts: number;
  dimensions: number;
  /** How many texts had no word with a vector, and got zeros. */
  empty: number;
  /** How many files and records were left out, by reason. */
  skipped: Skipped;
  /** Those that were written. */
  files: string[];
}

type Files = ListedFile<Format>[];

/** For less text than this, reading its words' rows one by one is quicker than loading the table. */
const SMALL_INPUT_BYTES = 2 ** 17;
const TEXTS_AT_ONCE = 4096;

const sizeOf = (files: Files): number => sumOf(files, ({ isStream, size }) => (isStream ? Infinity : size));

async function* embedAll(
  table: VectorTable,
  inputs: Files[],
  options: Options<'embed'>,
  summary: EmbedSummary,
): AsyncGenerator<EmbeddedBatch> {
  const { textField, skipErrors, signal } = options;
  const all = inputs.flat();
  const size = sizeOf(all);
  const onRead = startStage(options, 'embedding', 'bytes', Number.isFinite(size) ? size : undefined);
  const language = table.text?.language ?? DEFAULT_LANGUAGE;
  for (const files of inputs) {
    const [skipped, before]: [Skipped, number] = [{}, summary.texts];
    const reading = { textField, skipErrors, skip: (reason: string) => addSkipped(skipped, { [reason]: 1 }) };
    for (const file of files) {
      for await (const { name, texts, ids } of readTexts(file, reading, language, { onRead, signal })) {
        const prefix = all.length > 1 || name !== displayName(file.path) ? `${name}:` : '';
        const named = ids.map((id) => (typeof id === 'number' ? prefix + id : id));
        for (let start = 0; start < texts.length; start += TEXTS_AT_ONCE) {
          const embeddings = embedTexts(table, texts.slice(start, start + TEXTS_AT_ONCE));
          summary.texts += embeddings.length;
          summary.empty += sumOf(embeddings, ({ words }) => Number(words === 0));
          yield { ids: named.slice(start, start + TEXTS_AT_ONCE), embeddings };
        }
      }
    }
    const input = displayName(files[0].input ?? files[0].path);
    checkYield({ ...emptyTally(), input, tokens: summary.texts - before, skipped });
    addSkipped(summary.skipped, skipped);
  }
}

function filesWritten({ output, to }: Options<'embed'>): string[] {
  if (typeof output !== 'string') {
    if (to === 'npy') throw new UsageError('npy cannot go to standard output. Give `output` a path.');
    return [];
  }
  if (/\.(?:gz|bz2|xz|zst|zip)$/i.test(output))
    throw new UsageError(`${output}: the output is not compressed. Change the ending.`);
  if (!to && /\.(?:csv|tsv|xlsx|parquet|npz|halvec|vec|bin)$/i.test(output))
    throw new UsageError(`${output}: this format is not written. End the output in .jsonl or .npy.`);
  return (to ? to === 'npy' : /\.npy$/i.test(output)) ? [output, wordFileFor(output)] : [output];
}

/** Writes a vector for each line of plain text, and for each record or document of any other format. */
export async function embed(options: Options<'embed'>): Promise<EmbedSummary> {
  const { vectors, infer, output, onProgress, signal } = options;
  const files = filesWritten(options);
  const inputs = await filesOf(options.inputs, options);
  const read = [...inputs.flat().map(({ path }) => path), ...filesOfVectors(vectors)];
  for (const file of files) checkNotInput(file, read);
  return withTable({ vectors, infer, onProgress, signal }, async (opened) => {
    const table = sizeOf(inputs.flat()) < SMALL_INPUT_BYTES || opened === vectors ? opened : inMemory(opened);
    const summary = { texts: 0, dimensions: table.dimensions, empty: 0, skipped: {}, files };
    const batches = embedAll(table, inputs, options, summary);
    if (files.length > 1) await writeMatrix(files[0], table.dimensions, batches);
    else
      await withOutput(output, [], async (write) => {
        for await (const batch of batches) await write(asJsonLines(batch));
      });
    return summary;
  });
}
