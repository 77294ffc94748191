import type { EmbedSummary } from '../../api/embed.ts';
import { formatCount } from '../../base/figures.ts';
import * as library from '../../library.ts';
import * as schemas from '../../options/index.ts';
import { describeSkipped } from '../../sources/summary.ts';
import { command } from '../command.ts';
import { streaming } from '../runs.ts';

function describe({ texts, dimensions, empty, skipped, files }: EmbedSummary): string {
  const count = `${formatCount(texts)} ${texts === 1 ? 'text' : 'texts'}`;
  const reasons = describeSkipped(skipped);
  return [
    `Embedded ${count} in ${dimensions} dimensions${files.length > 0 ? `: ${files.join(', ')}` : ''}`,
    empty > 0 && `Texts with no known word, which got zeros: ${formatCount(empty)}`,
    reasons && `Skipped: ${reasons}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export const embed = command({
  name: 'embed',
  summary: 'give a vector for each line or record',
  options: schemas.embed,
  arguments: ['vectors', 'inputs'],
  defaults: { inputs: ['-'], output: '-' },
  examples: [
    'embed space sentences.txt -o sentences.npy',
    'embed space reviews.jsonl --text-field body -o vectors.jsonl',
  ],
  run: streaming(library.embed, describe),
});
