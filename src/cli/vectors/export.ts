import { Option } from 'commander';
import type { ExportOptions, ExportResult } from '../../api/export.ts';
import { UsageError } from '../../base/errors.ts';
import { formatCount } from '../../base/figures.ts';
import { OUTPUT_FORMATS } from '../../vectors/formats/names.ts';
import { withControl } from '../control.ts';
import { type AddCommand, examples, integer, jsonOption } from '../options.ts';
import { printResult } from '../print.ts';
import { printable } from './describe.ts';
import { addReadingOptions, VECTORS } from './reading.ts';

const MISSING_SHOWN = 5;

function describe({ format, files, words, dimensions, missing, zeros, respelt }: ExportResult): string {
  const lines = [
    `Wrote ${formatCount(words)} words of ${dimensions} dimensions as ${format}: ${files.join(', ')}`,
  ];
  if (missing.length > 0) {
    const some = missing.slice(0, MISSING_SHOWN).map(printable).join(', ');
    lines.push(`Listed words with no vector: ${formatCount(missing.length)}, such as ${some}`);
  }
  if (zeros > 0) lines.push(`Words left out because their vectors are all zeros: ${formatCount(zeros)}`);
  if (respelt > 0)
    lines.push(`Words that got a look-alike for the format's separator: ${formatCount(respelt)}`);
  return lines.join('\n');
}

export const addExport: AddCommand = (program) => {
  const to = new Option('--to <format>', "the output's format (default: by its ending, else word2vec)");
  const command = program
    .command('export')
    .description("write vectors in another tool's format")
    .argument('<vectors>', VECTORS)
    .requiredOption(
      '-o, --output <file>',
      'gzipped if it ends in .gz; - is standard output; a folder for nlpnet',
    )
    .addOption(to.choices(OUTPUT_FORMATS))
    .option('--top <n>', 'keep only the most frequent words', integer)
    .option('--vocabulary <file>', 'keep only the words listed, one a line')
    .addOption(jsonOption());
  addReadingOptions(command)
    .addHelpText(
      'after',
      examples(
        'export space -o vectors.txt',
        'export space -o vectors.bin --top 50000',
        'export space -o data --to nlpnet',
        'export cc.pt.300.vec.gz -o cc.halvec',
      ),
    )
    .action(async (vectors: string, options: ExportOptions & { json?: boolean }) => {
      if (options.json && options.output === '-')
        throw new UsageError('--json and -o - both want standard output.');
      const { exportVectors } = await import('../../api/export.ts');
      const result = await withControl((control) => exportVectors({ ...options, ...control, vectors }));
      if (options.json) await printResult(result, options, describe);
      else console.error(describe(result));
    });
};
