import { counted, formatCount, formatPercent } from '../../base/figures.ts';
import { methodNamed } from '../../taggers/methods/index.ts';
import type { ModelInfo } from '../../taggers/model/describe.ts';
import { formatTable } from '../print.ts';

export function formatModel(info: ModelInfo): string {
  const { method, language, tags, sentences, tokens, epochs, seed, heldOut, vectors } = info;
  const { summary, createLearner } = methodNamed(method);
  const rows = [
    ['method', method],
    ...(summary?.(info.settings, info) ?? []),
    ['language', language],
    ['corpus', `${formatCount(sentences)} sentences, ${formatCount(tokens)} tokens, ${tags.length} tags`],
    ['tagset', `${info.tagset}, ${info.hasLexicon ? 'with' : 'without'} a dictionary`],
  ];
  if (createLearner) rows.push(['training', `${counted(epochs, 'epoch')}, seed ${seed}`]);
  if (vectors) {
    const size = `${formatCount(vectors.words)} words in ${vectors.dimensions} dimensions`;
    rows.push(['vectors', `${size}; ${formatPercent(vectors.coverage, 2)} of the tokens have one`]);
  }
  if (heldOut)
    rows.push([
      'held out',
      `${formatPercent(heldOut.accuracy, 2)} right of ${formatCount(heldOut.tokens)} tokens`,
    ]);
  return formatTable(rows);
}
