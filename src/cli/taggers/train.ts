import { describeTagset } from '../../annotated/tagset/names.ts';
import { counted, formatCount, formatPercent } from '../../base/figures.ts';
import * as library from '../../library.ts';
import * as schemas from '../../options/index.ts';
import type { ModelInfo } from '../../taggers/model/describe.ts';
import { command } from '../command.ts';
import { formatTable } from '../print.ts';
import { controlled, reporting } from '../runs.ts';

const SHOWN_TAGS = 8;

function termRows({ unknownTags, hasPhrases }: NonNullable<ModelInfo['terms']>): string[][] {
  const tags = unknownTags.slice(0, SHOWN_TAGS).join(' ') + (unknownTags.length > SHOWN_TAGS ? ' …' : '');
  const rows = [['terms', 'the dictionary is a list of terms, and binds their tags']];
  if (tags) rows.push(['not used', `terms with a tag that the corpus lacks: ${tags}`]);
  if (hasPhrases) rows.push(['not used', 'terms of several words; give those to tag --overrides']);
  return rows;
}

export async function formatModel(info: ModelInfo): Promise<string> {
  const { method, language, tags, sentences, tokens, epochs, seed, heldOut, vectors } = info;
  const { summary, createLearner } = (await import('../../taggers/methods/index.ts')).methodNamed(method);
  const rows = [
    ['method', method],
    ...(summary?.(info.settings, info) ?? []),
    ['language', language],
    ['corpus', `${formatCount(sentences)} sentences, ${formatCount(tokens)} tokens, ${tags.length} tags`],
    ['tagset', `${describeTagset(info.tagset)}, ${info.hasLexicon ? 'with' : 'without'} a dictionary`],
  ];
  if (info.terms) rows.push(...termRows(info.terms));
  if (createLearner) rows.push(['training', `${counted(epochs, 'epoch')}, seed ${seed}`]);
  if (vectors) {
    const size = `${formatCount(vectors.words)} words in ${vectors.dimensions} dimensions`;
    rows.push(['vectors', `${size}; ${formatPercent(vectors.coverage, 2)} of the tokens have one`]);
  }
  if (info.wentOn) rows.push(['went on from', `a model of ${formatCount(info.wentOn.tokens)} tokens`]);
  if (info.textTokens) rows.push(['raw text', `${formatCount(info.textTokens)} tokens`]);
  if (heldOut?.entityF1 !== undefined)
    rows.push([
      'held out',
      `entity F1 ${formatPercent(heldOut.entityF1, 2)} on ${formatCount(heldOut.tokens)} tokens`,
    ]);
  else if (heldOut)
    rows.push([
      'held out',
      `${formatPercent(heldOut.accuracy, 2)} right of ${formatCount(heldOut.tokens)} tokens`,
    ]);
  return formatTable(rows);
}

export const train = command({
  name: 'train',
  summary: 'train a part-of-speech tagger on tagged corpora',
  options: schemas.train,
  arguments: ['inputs'],
  examples: [
    'train macmorpho/train.txt --vectors pt -o pt.model',
    'train pt_bosque-ud-train.conllu --vectors pt --preset accurate -o bosque.model',
    'train pt_bosque-ud-train.conllu --vectors pt --text news/ -o bosque.model',
    'train tweets.conllu --init bosque.model -o tweets.model',
    'train macmorpho/train.txt --vectors http://127.0.0.1:8417 --max-words 30000 -o small.model',
    'train macmorpho/train.txt --method maxent -o baseline.model',
    'train nkjp/ --lexicon polimorf.tab --method constrained-crf -o pl.model',
  ],
  run: reporting(controlled(library.train), formatModel),
});

export const shrink = command({
  name: 'shrink',
  summary: 'write a smaller copy of a model, for a package or a browser',
  options: schemas.shrink,
  arguments: ['model'],
  examples: ['shrink pt.model --max-words 50000 -o small.model'],
  run: reporting(
    controlled(library.shrink),
    ({ words, bytes, bytesBefore }) =>
      `${counted(words, 'word')} in ${formatCount(bytes)} bytes, ${formatPercent(bytes / bytesBefore, 0)} of the model`,
  ),
});

export const ensemble = command({
  name: 'ensemble',
  summary: 'make one model of several',
  options: schemas.ensemble,
  arguments: ['models'],
  examples: [
    'ensemble neural.model crf.model memory.model -o voted.model',
    'ensemble neural.model crf.model memory.model --fit-on train.txt -o stacked.model',
    'ensemble neural.model crf.model memory.model --fit-on nkjp-folds -o stacked.model',
  ],
  run: reporting(controlled(library.ensemble), formatModel),
});
