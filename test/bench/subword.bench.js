// `build --preset subword` beside fastText: on all test items, on the half that chose the constants, and on the other.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { loadVectors } from '../../src/index.ts';
import { buildCorpus, CORPORA, scoreCells, scoresOf, tokensOf } from './corpora.js';
import { dataPath, freshPath, inTurns } from './harness.js';
import { commonestTags, purityOf, taggedPart } from './purity.js';
import { figure, times } from './tables.js';
import { keptVectors } from './trainers.js';

const HALVES = ['tuning half', 'other half'];

export const layout = {
  texts: ['Corpus', 'Items', 'Vectors'],
  figures: ['CPU time', 'Ratio', 'Analogies', 'SimLex', 'WordSim', 'Tag purity'],
  cellsOf: ({ corpus, items, trainer, cpuSeconds, ratio, scores }) => [
    corpus,
    items,
    trainer,
    figure(cpuSeconds, 's'),
    times(ratio),
    ...scoreCells(scores),
  ],
};

const halfOf = (...words) => createHash('sha256').update(words.join(' ').toLowerCase()).digest()[0] % 2;

/** The two words that decide an item's half: a judged pair, or the pair that an analogy asks for. */
function pairIn(line, file) {
  if (/^[#:]|^word1\t|^\s*$/.test(line)) return undefined;
  if (!line.includes('\t')) return line.trim().split(' ').slice(2);
  const first = file.includes('LX-WordSim') ? 1 : 0;
  return line
    .split('\t')
    .slice(first, first + 2)
    .map((word) => word.trim());
}

function halved(file, half) {
  const lines = readFileSync(dataPath(file), 'utf8').trimStart().split('\n');
  const isKept = (pair) => !pair || halfOf(...pair) === half;
  const path = freshPath(`half-${basename(file)}`);
  writeFileSync(path, lines.filter((line) => isKept(pairIn(line, file))).join('\n'));
  return path;
}

async function scoresOnHalf(name, vectors, tags, half) {
  const tagged = taggedPart(await loadVectors(vectors), tags);
  const queries = [...tagged.words].filter((word) => halfOf(word) === half).map((word) => [word, word]);
  return {
    ...scoresOf({ ...CORPORA[name], tagged: undefined }, vectors, (file) => halved(file, half)),
    'tag purity': purityOf(tagged, tags, queries),
  };
}

export async function* compare(corpus) {
  const theirs = await keptVectors('fastText', corpus, await tokensOf(corpus));
  // A build of a few seconds is at the mercy of one slow moment.
  const [ours] = inTurns(
    [() => buildCorpus(corpus, 'subword', '--preset', 'subword')],
    corpus === 'en' ? 3 : 1,
  );
  const runs = Object.entries({
    halvec: ours,
    fastText: { ...theirs, ratio: theirs.cpuSeconds / ours.cpuSeconds },
  });
  for (const [trainer, run] of runs) {
    yield { corpus, items: 'all', trainer, ...run, scores: scoresOf(CORPORA[corpus], run.vectors) };
  }
  const tags = await commonestTags(corpus);
  for (const [half, items] of HALVES.entries()) {
    for (const [trainer, { vectors }] of runs) {
      yield { corpus, items, trainer, scores: await scoresOnHalf(corpus, vectors, tags, half) };
    }
  }
}

export default async function* () {
  for (const corpus of ['pt', 'pl', 'en']) yield* compare(corpus);
}
