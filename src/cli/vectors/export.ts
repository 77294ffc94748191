import type { ExportResult } from '../../api/export.ts';
import { UsageError } from '../../base/errors.ts';
import { formatCount } from '../../base/figures.ts';
import * as library from '../../library.ts';
import * as schemas from '../../options/index.ts';
import { command } from '../command.ts';
import { printResult } from '../print.ts';
import { controlled } from '../runs.ts';
import { printable } from './describe.ts';

const MISSING_SHOWN = 5;

function describe({
  format,
  files,
  words,
  dimensions,
  missing,
  zeros,
  respelt,
  lowerCase,
}: ExportResult): string {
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
  if (lowerCase)
    lines.push(
      'The words are in lower case, so other tools need lower-cased text. To keep capitals, build with --cased.',
    );
  return lines.join('\n');
}

export const exportVectors = command({
  name: 'export',
  summary: "write vectors in another tool's format",
  options: schemas.exportVectors,
  arguments: ['vectors'],
  examples: [
    'export space -o vectors.txt',
    'export space -o vectors.bin --top 50000',
    'export space -o data --to nlpnet',
    'export cc.pt.300.vec.gz -o cc.halvec',
    'export space -o small.halvec --quantize',
  ],
  async run(options, extras) {
    if (extras.json && options.output === '-')
      throw new UsageError('--json and -o - both want standard output.');
    const result = await controlled(library.exportVectors)(options);
    if (extras.json) await printResult(result, extras, describe);
    else console.error(describe(result));
  },
});
