import { fileError, HalvecError, UsageError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import { encodingsOf } from '../io/by-input.ts';
import { checkNotInput } from '../io/output.ts';
import type { Options } from '../options/index.ts';
import { checkBeforeCopying } from '../space/check-vectors.ts';
import type { OutputFormat } from '../vectors/formats/names.ts';
import { forNlpnet } from '../vectors/formats/nlpnet.ts';
import { readWordFile, withoutCount } from '../vectors/formats/word-files.ts';
import { formatForName, outputFiles, writeVectors } from '../vectors/formats/write.ts';
import { rowsExcept, zeroRowsOf } from '../vectors/rows.ts';
import { renameWords, selectRows, type VectorTable } from '../vectors/table.ts';
import { withTable } from './lookups.ts';
import { filesOfVectors } from './vector-files.ts';

export interface ExportResult {
  format: OutputFormat;
  files: string[];
  words: number;
  dimensions: number;
  /** Words of the vocabulary file that have no vector. */
  missing: string[];
  /** How many words were left out because their vectors are all zeros. */
  zeros: number;
  /** How many words held a character that the format reserves, and got a look-alike for it. */
  respelt: number;
  /** The words are all in lower case, and the format cannot tell its readers so. */
  lowerCase?: true;
}

async function cutDown(table: VectorTable, { top, vocabulary }: Options<'exportVectors'>, encoding?: string) {
  if (vocabulary === undefined) {
    const first = top && top < table.size ? Array.from({ length: top }, (_, row) => row) : undefined;
    return { kept: first ? selectRows(table, first) : table, missing: [] };
  }
  const rows = new Set<number>();
  const missing = new Set<string>();
  for (const line of await readWordFile(vocabulary, encoding)) {
    const word = table.has(line) ? line : withoutCount(line);
    if (table.has(word)) rows.add(table.indexOf(word));
    else missing.add(line);
  }
  if (rows.size === 0) throw fileError(vocabulary, 'no word here has a vector. Give one word a line.');
  return { kept: selectRows(table, [...rows].sort((a, b) => a - b).slice(0, top)), missing: [...missing] };
}

/** A row of zeros has no direction, and makes other tools divide by zero. */
function withoutZeros(table: VectorTable): VectorTable {
  const zeros = zeroRowsOf(table.rows);
  if (zeros.size === table.size) throw new HalvecError('every vector is all zeros, so nothing is written.');
  return zeros.size > 0 ? selectRows(table, rowsExcept(table.size, zeros)) : table;
}

/** Phrases as word2vec names them. Where the text has that very word too, the more frequent of the two stays. */
const withUnderscores = (table: VectorTable): VectorTable =>
  renameWords(table, (word) => word.replaceAll(' ', '_'));

/** Writes vectors in another tool's format. It is the command `export`, which is a reserved word. */
export async function exportVectors(options: Options<'exportVectors'>): Promise<ExportResult> {
  const { vectors, output, top, vocabulary } = options;
  const format = options.to ?? formatForName(output);
  if (options.quantize && format !== 'halvec')
    throw new UsageError(
      `${format} cannot hold quantised vectors. For \`quantize\`, end the output in .halvec.`,
    );
  const files = outputFiles(output, format);
  const inputs = [...filesOfVectors(vectors, options.words), ...(vocabulary ? [vocabulary] : [])];
  for (const file of files) checkNotInput(file, inputs);
  if (typeof vectors === 'string') await checkBeforeCopying(vectors);
  // nlpnet's padding rows come last, so it needs the whole table.
  const limit = vocabulary === undefined && format !== 'nlpnet' ? top : undefined;
  const encodingOf = encodingsOf(options.encoding, [vectors, vocabulary]);
  return withTable({ ...options, limit, encoding: encodingOf(vectors) }, async (whole) => {
    const { kept, missing } = await cutDown(whole, options, encodingOf(vocabulary));
    const real = withoutZeros(kept);
    const named = real.text?.phrases && format !== 'halvec' ? withUnderscores(real) : real;
    const table = format === 'nlpnet' ? forNlpnet(named, whole) : named;
    const respelt = await writeVectors(
      table,
      output,
      format,
      startStage(options, 'writing', 'words', table.size),
      options,
    );
    return {
      format,
      files,
      words: table.size,
      dimensions: table.dimensions,
      missing,
      zeros: kept.size - real.size,
      respelt,
      ...(table.text && !table.text.cased && format !== 'halvec' && { lowerCase: true as const }),
    };
  });
}
