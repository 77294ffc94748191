// The dictionary, the analyser, segmentation and lemmas on every tenth sentence of NKJP. They have no peer here.
import { statSync } from 'node:fs';
import { readLexicon } from '../../src/annotated/lexicon/read.ts';
import { readCorpus } from '../../src/annotated/read.ts';
import { runningText } from '../../src/annotated/running-text.ts';
import { Lemmatiser } from '../../src/morphology/lemmatiser.ts';
import { learnConventions } from '../../src/segmentation/learn.ts';
import { Segmenter } from '../../src/segmentation/segmenter.ts';
import { prepare } from '../../src/taggers/training/prepared-corpus.ts';
import { dataPath, freshPath, halvec, measure } from './harness.js';

function tokenF1(learned, heldOut, analyser) {
  const segmenter = new Segmenter(learnConventions(learned, 'pl', analyser), 'pl', analyser);
  const { text, placed } = runningText(heldOut.map(({ tokens }) => ({ tokens, startsParagraph: true })));
  const cut = segmenter.segment(text, 0).sentences.flatMap(({ tokens }) => tokens);
  const ends = new Map(cut.map(({ start, end }) => [start, end]));
  const gold = placed.flat();
  return (200 * gold.filter(({ start, end }) => ends.get(start) === end).length) / (gold.length + cut.length);
}

function* figures(learned, heldOut, lexicon) {
  const { analyser } = prepare(learned, { lexicon });
  const lemmatiser = new Lemmatiser(analyser);
  const tokens = heldOut.flatMap((sentence) => sentence.tokens);
  const mean = (of) => tokens.reduce((sum, token) => sum + of(token), 0) / tokens.length;
  const candidates = (form) => analyser.analyse(form).tags.map((tag) => analyser.tags[tag]);
  yield ['token F1', tokenF1(learned, heldOut, analyser), '%'];
  yield ['gold tag listed', 100 * mean(({ form, tag }) => !analyser.lacksReading(form, tag)), '%'];
  yield ['gold tag among the candidates', 100 * mean(({ form, tag }) => candidates(form).includes(tag)), '%'];
  yield ['candidates a token', mean(({ form }) => candidates(form).length), 'tags'];
  yield [
    'lemma, given the gold tag',
    100 * mean(({ form, tag, lemma }) => lemmatiser.lemmaOf(form, tag) === lemma),
    '%',
  ];
}

export default async function* morphology() {
  const path = freshPath('pl.lexicon');
  const compiling = measure(halvec('lexicon', dataPath('lexicon/polimorfologik-2.1.tsv'), '-o', path));
  const start = performance.now();
  const lexicon = await readLexicon(path);
  yield { measure: 'opening the dictionary', ours: performance.now() - start, unit: 'ms' };
  yield { measure: 'compiling it: CPU time', ours: compiling.cpuSeconds, unit: 's' };
  yield { measure: 'compiling it: peak memory', ours: compiling.megabytes, unit: 'MB' };
  yield { measure: 'its size', ours: statSync(path).size / 2 ** 20, unit: 'MB' };
  const { sentences } = await readCorpus([dataPath('tagged/nkjp')]);
  const [learned, heldOut] = [false, true].map((isHeld) =>
    sentences.filter((_, at) => (at % 10 === 4) === isHeld),
  );
  for (const [name, given] of [['dictionary', lexicon], ['no dictionary']]) {
    for (const [figure, ours, unit] of figures(learned, heldOut, given))
      yield { measure: `${name}: ${figure}`, ours, unit };
  }
}
