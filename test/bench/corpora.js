// The corpora that vectors are built from in benchmarks, and how those vectors are judged.
import { dataPath, freshPath, halvec, measure, prepared, row, THREADS } from './harness.js';

export const CORPORA = {
  pt: {
    text: 'text/pt',
    language: 'pt',
    analogies: 'eval/pt/LX-4WAnalogiesBr.txt',
    similarity: ['eval/pt/LX-SimLex-999.txt', 'eval/pt/LX-WordSim-353.txt'],
    tagged: 'tagged/macmorpho-2013/train.txt',
  },
  en: {
    language: 'en',
    text: 'text/en',
    analogies: 'eval/en/questions-words.txt',
    similarity: ['eval/en/simlex999.txt', 'eval/en/wordsim353.tsv'],
    tagged: 'tagged/ud/en_ewt-ud-train.conllu',
  },
  pl: {
    language: 'pl',
    text: 'text/pl',
    similarity: ['eval/pl/multi-simlex.tsv'],
    tagged: 'tagged/nkjp/part1.xml',
  },
};

/** The tokens that halvec counts, ready-made for a peer. */
export function tokensOf(name) {
  const { text, language } = CORPORA[name];
  return prepared(`${name}.tokens`, (stdout) =>
    measure(halvec('extract', dataPath(text), '--tokens', '--lang', language), { stdout }),
  );
}

export const MEASURES = ['analogies', 'SimLex', 'WordSim', 'tag purity'];

/** The scores on those of a corpus's sets that it has. `pathOf` may put other files in their place. */
export function scoresOf({ analogies, similarity, tagged }, vectors, pathOf = dataPath) {
  const options = (option, files) => files.flatMap((file) => (file ? [option, pathOf(file)] : []));
  const sets = [
    ...options('--analogies', [analogies]),
    ...options('--similarity', similarity),
    ...options('--purity', [tagged]),
  ];
  const scores = JSON.parse(measure(halvec('evaluate', vectors, ...sets, '--json')).output);
  const values = [
    scores.analogies[0]?.accuracy,
    scores.similarity[0].spearman,
    scores.similarity[1]?.spearman,
    scores.purity?.[0].purity,
  ];
  return Object.fromEntries(
    MEASURES.map((set, index) => [set, values[index]]).filter(([, score]) => score !== undefined),
  );
}

/** A table's cells for `scores`, × 100. */
export const scoreCells = (scores) =>
  MEASURES.map((set) => (set in scores ? (100 * scores[set]).toFixed(1) : ''));

/** Builds a corpus from its raw text, and returns the run with the place of its `vectors`. */
export function buildCorpus(name, label, ...options) {
  const { text, language } = CORPORA[name];
  const vectors = freshPath(`${name}-${label}`);
  const command = halvec(
    'build',
    dataPath(text),
    '-o',
    vectors,
    '--lang',
    language,
    '--threads',
    THREADS,
    ...options,
  );
  return { vectors, ...measure(command) };
}

export const qualityRows = (job, peer, ours, theirs) =>
  Object.keys(ours).map((set) =>
    row(`${job}: ${set}`, peer, 100 * ours[set], 100 * theirs[set], '', 'higher'),
  );
