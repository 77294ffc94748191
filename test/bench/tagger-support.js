// What the benchmarks of taggers share: corpora, vectors, and scoring ours and the peers' alike.
import { readFileSync, writeFileSync } from 'node:fs';
import { dataPath, freshPath, halvec, measure, prepared, python, row, THREADS } from './harness.js';

export const MAC_MORPHO = {
  train: dataPath('tagged/macmorpho-2013/train.txt'),
  test: dataPath('tagged/macmorpho-2013/test.txt'),
};

function treebank(title, name, language) {
  const part = (split) => dataPath(`tagged/ud/${name}-ud-${split}.conllu`);
  return { title, name, language, train: part('train'), dev: part('dev'), test: part('test') };
}

export const BOSQUE = treebank('Bosque', 'pt_bosque', 'pt');
export const TREEBANKS = [BOSQUE, treebank('EWT', 'en_ewt', 'en')];

/** Without options, the space that the benchmark `build` last made. */
export const spaceOf = (language, ...options) =>
  prepared([language, ...options, 'space'].join('-'), (space) =>
    measure(halvec('build', dataPath(`text/${language}`), '-o', space, '--lang', language, ...options)),
  );

/** Trains a new model, and returns its path with what `measure` found. */
export function train(name, corpus, options, threads = THREADS) {
  const model = freshPath(`${name}.model`);
  return { model, ...measure(halvec('train', corpus, '-o', model, '--threads', threads, ...options)) };
}

export const untagged = (wordTags) => wordTags.replace(/_[^\s_]+(?=\s)/g, '');

/** The overall and unknown-word accuracy of a model or a tagged file, in percent. */
export function accuracyOf(corpus, system) {
  const { output } = measure(halvec('score', corpus.test, system, '--train', corpus.train, '--json'));
  const [{ accuracy, unknown }] = JSON.parse(output).systems;
  return { overall: 100 * accuracy, unknown: 100 * unknown };
}

/** The same for a CRFsuite model, on a corpus in word_TAG. */
export function crfAccuracyOf(corpus, model) {
  const [stdin, stdout] = [freshPath('crf-input.txt'), freshPath('crf-output.txt')];
  writeFileSync(stdin, untagged(readFileSync(corpus.test, 'utf8')));
  measure(python('crf.py', 'tag', model), { stdin, stdout });
  return accuracyOf(corpus, stdout);
}

export const accuracyRows = (job, peer, ours, theirs = {}) =>
  Object.keys(ours).map((part) => row(`${job}: ${part}`, peer, ours[part], theirs[part], '%', 'higher'));
