// What the benchmarks of taggers share: corpora, vectors, and scoring ours and the peers' alike.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import {
  dataPath,
  freshPath,
  halvec,
  measure,
  openingOf,
  prepared,
  python,
  row,
  THREADS,
  workPath,
} from './harness.js';

export const MAC_MORPHO = {
  language: 'pt',
  train: dataPath('tagged/macmorpho-2013/train.txt'),
  test: dataPath('tagged/macmorpho-2013/test.txt'),
};

export const NKJP_HALVES = {
  language: 'pl',
  train: dataPath('tagged/nkjp/part1.xml'),
  test: dataPath('tagged/nkjp/part2.xml'),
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

/** A model that is slow to train, and so is trained once. `run(path)` returns what `measure` does. */
export async function keptModel(name, run) {
  const cost = workPath(`${name}.cost`);
  const model = await prepared(`${name}.model`, async (path) => {
    const { cpuSeconds, megabytes } = await run(path);
    writeFileSync(cost, JSON.stringify({ cpuSeconds, megabytes }));
  });
  return { model, ...JSON.parse(readFileSync(cost, 'utf8')) };
}

/** A kept model of `train`. */
export const trained = (name, corpus, options) =>
  keptModel(name, (path) => measure(halvec('train', corpus, '-o', path, '--threads', THREADS, ...options)));

const learningFrom = async (language) => [
  '--vectors',
  await spaceOf(language),
  '--text',
  dataPath(`text/${language}`),
];

/** The default, without vectors. */
export const bareOf = (name, { train }) => trained(`${name}-bare`, train, []);

/** The default, with vectors. */
export const defaultOf = async (name, { train, language }, ...options) =>
  trained(`${name}-default`, train, ['--vectors', await spaceOf(language), ...options]);

/** `--preset accurate --text`. */
export const teacherOf = async (name, { train, language }, ...options) =>
  trained(`${name}-teacher`, train, [...(await learningFrom(language)), '--preset', 'accurate', ...options]);

/** It is made in two steps, so that its teacher can be scored too. */
const taughtAs =
  (kind, preset) =>
  async (name, corpus, ...options) => {
    const teacher = await teacherOf(name, corpus, ...options);
    const own = [...(await learningFrom(corpus.language)), '--teacher', teacher.model, '--preset', preset];
    const student = await trained(`${name}-${kind}`, corpus.train, [...own, ...options]);
    return { ...student, cpuSeconds: teacher.cpuSeconds + student.cpuSeconds };
  };

/** What `--text` gives. */
export const studentOf = taughtAs('student', 'default');
/** A student of its teacher's size. */
export const largeStudentOf = taughtAs('large-student', 'accurate');

/** A corpus's parts as word_TAG, which the peers read. */
export async function asWordTag(corpus) {
  const parts = {};
  for (const part of ['train', 'dev', 'test']) {
    parts[part] = await prepared(`${corpus.name}-${part}.txt`, (path) =>
      measure(halvec('corpus', 'convert', corpus[part], '--to', 'wordtag', '-o', path)),
    );
  }
  return parts;
}

/** `pipe` is spaCy's `tagger` or `ner`. Also returns the file of its tags for the test part. */
export async function spacyOf(corpus, pipe) {
  const { train, dev, test } = await asWordTag(corpus);
  const spacy = await keptModel(`${corpus.name}-spacy`, (path) =>
    measure(python('spacy_tagger.py', 'train', pipe, train, dev, path)),
  );
  const [stdin, tagged] = [freshPath('spacy-input.txt'), freshPath(`${corpus.name}-spacy.txt`)];
  writeFileSync(stdin, untagged(readFileSync(test, 'utf8')));
  measure(python('spacy_tagger.py', 'tag', spacy.model), { stdin, stdout: tagged });
  return { ...spacy, tagged, plain: { train, test } };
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

export const ONE_CORE = ['taskset', '-c', '0'];
const TOKENS = 1e6;
const TEXT_CHARACTERS = 8e6;

/** A million tokens of Wikipedia as a model cuts them, a sentence a line. */
export function writeTokens(path, model) {
  const text = freshPath('wikipedia-opening.txt');
  writeFileSync(text, openingOf('text/pt/wikipedia.txt', TEXT_CHARACTERS));
  const lines = untagged(measure(halvec('tag', model, text)).output).split('\n');
  let tokens = 0;
  const kept = lines.filter((line) => {
    const isWanted = line && tokens < TOKENS;
    if (isWanted) tokens += line.split(' ').length;
    return isWanted;
  });
  writeFileSync(path, `${kept.join('\n')}\n`);
}

/** So many of a treebank's sentences, evenly spread. The file's name still tells its language. */
export const sampleOf = (treebank, size) =>
  prepared(basename(treebank).replace('.conllu', `-${size}.conllu`), (path) => {
    const all = readFileSync(treebank, 'utf8').trimEnd().split('\n\n');
    const drawn = Array.from({ length: size }, (_, place) => all[Math.floor((place * all.length) / size)]);
    writeFileSync(path, `${drawn.join('\n\n')}\n\n`);
  });

export const morphoBr = () =>
  prepared('morphobr.lexicon', (path) =>
    measure(halvec('lexicon', dataPath('lexicon/morphobr.dict'), '-o', path)),
  );
