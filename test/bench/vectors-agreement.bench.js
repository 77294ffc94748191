// Whether other tools agree with halvec: on scores, on the files that they wrote, and on the files that it writes.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HalvecError } from '../../src/base/errors.ts';
import { exportVectors, loadVectors } from '../../src/index.ts';
import { CORPORA } from './corpora.js';
import { dataPath, freshPath, halvec, measure, python, row } from './harness.js';
import { FASTTEXT } from './trainers.js';
import { portugueseTable, report } from './vectors/tables.js';

const EXPORTS = {
  'a.txt': 'word2vec',
  'a.bin': 'word2vec-binary',
  'a.glove': 'glove',
  'a.npy': 'npy',
  'a.txt.gz': 'word2vec',
};
const FASTTEXT_WORDS = 2000;

const count = (job, peer, good, all) => row(job, peer, good, all, 'files', 'higher');

/** gensim reads exactly three columns: the words and the score, which are these in the LX sets. */
function threeColumns(file, folder) {
  const columns = file.includes('SimLex') ? [0, 1, 3] : [1, 2, 3];
  const lines = readFileSync(dataPath(file), 'utf8')
    .split('\n')
    .filter((line) => /\t[\d.]+$/.test(line));
  const path = join(folder, `${columns.join('')}.tsv`);
  writeFileSync(
    path,
    lines.map((line) => columns.map((column) => line.split('\t')[column].trim()).join('\t')).join('\n'),
  );
  return path;
}

function* scoreRows(vectors, folder) {
  const { analogies, similarity } = CORPORA.pt;
  const sets = [
    '--analogies',
    dataPath(analogies),
    ...similarity.flatMap((file) => ['--similarity', dataPath(file)]),
  ];
  const run = measure(halvec('evaluate', vectors, ...sets, '--json'));
  const ours = JSON.parse(run.output);
  const pairs = similarity.map((file) => threeColumns(file, folder));
  const peerRun = measure(python('keyed_vectors.py', 'evaluate', vectors, dataPath(analogies), ...pairs));
  const theirs = JSON.parse(peerRun.output);
  yield row('analogies answered', 'gensim', ours.analogies[0].answered, theirs.answered, '', 'higher');
  yield row('analogy accuracy', 'gensim', ours.analogies[0].accuracy, theirs.accuracy, '', 'higher');
  for (const [index, name] of ['SimLex', 'WordSim'].entries()) {
    yield row(name, 'gensim', ours.similarity[index].spearman, theirs.spearman[index], '', 'higher');
  }
  yield row('evaluate: wall time', 'gensim', run.seconds, peerRun.seconds, 's');
}

function* exportRows(table, folder) {
  for (const [format, ending] of Object.entries({ text: 'txt', binary: 'bin' })) {
    const ours = measure(
      halvec('export', join(table, 'vectors.halvec'), '-o', join(folder, `ours.${ending}`)),
    );
    const theirs = measure(
      python('keyed_vectors.py', 'export', join(table, 'vectors.kv'), join(folder, `theirs.${ending}`)),
    );
    yield row(`export word2vec ${format}: wall time`, 'gensim', ours.seconds, theirs.seconds, 's');
  }
}

async function readingRow(folder) {
  const jobs = [];
  for (const tool of ['word2vec', 'glove', 'fasttext']) {
    for (const name of readdirSync(dataPath(`vectors/${tool}`))) {
      const path = dataPath(`vectors/${tool}/${name}`);
      const format = name.endsWith('.bin') ? `${tool}-binary` : tool.replace('fasttext', 'word2vec');
      const expected = await exportVectors({ vectors: path, output: join(folder, `${name}.bin`) }).then(
        ({ files }) => files[0],
        (error) => (error instanceof HalvecError ? null : Promise.reject(error)),
      );
      jobs.push({ format, path, expected });
    }
  }
  const verdicts = report(python('vector_files.py', JSON.stringify(jobs)));
  const same = jobs.filter(({ expected }, index) => verdicts[index] === (expected ? true : null));
  return count("other tools' files read alike, or refused by both", 'gensim', same.length, jobs.length);
}

async function writingRow(vectors, folder) {
  const expected = join(folder, 'expected.bin');
  await exportVectors({ vectors, output: expected, top: 20_000 });
  const jobs = [];
  for (const [name, format] of Object.entries(EXPORTS)) {
    await exportVectors({ vectors, output: join(folder, name), to: format, top: 20_000 });
    jobs.push({ format, path: join(folder, name), expected });
  }
  const verdicts = report(python('vector_files.py', JSON.stringify(jobs)));
  return count('exports read bit for bit', 'gensim, NumPy', verdicts.filter(Boolean).length, jobs.length);
}

/** At a learning rate of nearly zero, fastText writes back the vectors that it started from. */
async function fastTextRow(vectors, folder) {
  const [start, text, model] = ['start.vec', 'labelled.txt', 'model'].map((name) => join(folder, name));
  const { dimensions } = await exportVectors({ vectors, output: start, top: FASTTEXT_WORDS });
  writeFileSync(text, '__label__a o rei\n__label__b a rainha\n');
  const settings = ['-pretrainedVectors', start, '-dim', dimensions, '-lr', 1e-12, '-epoch', 1, '-thread', 1];
  measure([FASTTEXT, 'supervised', '-input', text, '-output', model, ...settings]);
  const [given, kept] = await Promise.all([start, `${model}.vec`].map((path) => loadVectors(path)));
  const same = [...given.words].filter((word) => given.similarity(word, kept.vector(word)) > 0.999999);
  return row(
    'exported vectors taken up',
    'fasttext -pretrainedVectors',
    same.length,
    given.size,
    'words',
    'higher',
  );
}

export default async function* () {
  const table = await portugueseTable();
  const folder = freshPath('vectors-agreement');
  mkdirSync(folder);
  yield* scoreRows(join(table, 'vectors.bin'), folder);
  yield* exportRows(table, folder);
  yield await readingRow(folder);
  yield await writingRow(table, folder);
  yield await fastTextRow(table, folder);
}
