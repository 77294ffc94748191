import type { ModelInfo } from '../../taggers/describe.ts';
import { ENSEMBLE, type EnsembleSettings } from '../../taggers/ensemble/settings.ts';
import type { NeuralSettings } from '../../taggers/neural/settings.ts';
import { counted, formatCount, formatPercent, formatTable } from '../print.ts';

const WORD_ROWS = {
  tuned: 'the given vectors, tuned',
  random: 'random vectors, tuned',
  mapped: "a learned map of any given vector, plus the word's own row and its features'",
};

function networkRows({ settings, words = 0, dimensions }: ModelInfo): string[][] {
  const { preset, features, window, recurrent, hidden, activation, transitions, ...network } =
    settings as NeuralSettings;
  const kinds = features.map(({ kind, columns: [start, end] }) =>
    start > 0 ? `${kind} (${end - start} dimensions)` : kind,
  );
  const lstm = recurrent > 0 ? `, LSTM of ${recurrent} units each way` : '';
  return [
    ['preset', preset],
    ['words', `${formatCount(words)} in ${dimensions} dimensions: ${WORD_ROWS[network.words]}`],
    ['features', kinds.join(', ')],
    ['network', `window of ${window}${lstm}, ${hidden} hidden ${activation} units`],
    ['likelihood', transitions ? 'sentence-level, with transitions' : 'window-level'],
    ['outputs', network.factored ? 'the candidate tags, factored by attribute' : 'whole tags'],
  ];
}

function ensembleRows({ settings }: ModelInfo): string[][] {
  const { strategy, members, weights, fittedTokens } = settings as EnsembleSettings;
  const fitted = fittedTokens ? `, fitted on ${formatCount(fittedTokens)} held-out tokens` : '';
  const named = members.map(({ method }, place) =>
    strategy === 'simple' ? method : `${method} (${formatPercent(weights[place], 2)})`,
  );
  return [
    ['strategy', strategy + fitted],
    ['members', named.join(', ')],
  ];
}

export function formatModel(info: ModelInfo): string {
  const { method, language, tags, sentences, tokens, epochs, seed, heldOut, vectors } = info;
  const rows = [
    ['method', method],
    ...(method === 'neural' ? networkRows(info) : []),
    ...(method === ENSEMBLE ? ensembleRows(info) : []),
    ['language', language],
    ['corpus', `${formatCount(sentences)} sentences, ${formatCount(tokens)} tokens, ${tags.length} tags`],
    ['tagset', `${info.tagset}, ${info.hasLexicon ? 'with' : 'without'} a dictionary`],
  ];
  if (method !== ENSEMBLE) rows.push(['training', `${counted(epochs, 'epoch')}, seed ${seed}`]);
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
