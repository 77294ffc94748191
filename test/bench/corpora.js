// The corpora that vectors are built from in benchmarks, and how those vectors are judged.
import { dataPath, halvec, measure, prepared, row } from './harness.js';

const portuguese = {
  language: 'pt',
  analogies: 'eval/pt/LX-4WAnalogiesBr.txt',
  similarity: ['eval/pt/LX-SimLex-999.txt', 'eval/pt/LX-WordSim-353.txt'],
  tagged: 'tagged/macmorpho-2013/train.txt',
};

export const CORPORA = {
  pt: { ...portuguese, text: 'text/pt' },
  'pt-wikipedia': { ...portuguese, text: 'text/pt/wikipedia.txt' },
  en: {
    language: 'en',
    text: 'text/en',
    analogies: 'eval/en/questions-words.txt',
    similarity: ['eval/en/simlex999.txt', 'eval/en/wordsim353.tsv'],
    tagged: 'tagged/ud/en_ewt-ud-train.conllu',
  },
  pl: { language: 'pl', text: 'text/pl', tagged: 'tagged/nkjp/part1.xml' },
};

/** Those with analogies and judgements of similarity. */
export const JUDGED = Object.keys(CORPORA).filter((name) => CORPORA[name].analogies);

/** The tokens that halvec counts, ready-made for a peer. */
export function tokensOf(name) {
  const { text, language } = CORPORA[name];
  return prepared(`${name}.tokens`, (stdout) =>
    measure(halvec('extract', dataPath(text), '--tokens', '--lang', language), { stdout }),
  );
}

export function scoresOf(name, vectors) {
  const { analogies, similarity, tagged } = CORPORA[name];
  const sets = [
    '--analogies',
    dataPath(analogies),
    '--purity',
    dataPath(tagged),
    ...similarity.flatMap((file) => ['--similarity', dataPath(file)]),
  ];
  const scores = JSON.parse(measure(halvec('evaluate', vectors, ...sets, '--json')).output);
  return {
    analogies: scores.analogies[0].accuracy,
    SimLex: scores.similarity[0].spearman,
    WordSim: scores.similarity[1].spearman,
    'tag purity': scores.purity[0].purity,
  };
}

export const qualityRows = (job, peer, ours, theirs) =>
  Object.keys(ours).map((set) =>
    row(`${job}: ${set}`, peer, 100 * ours[set], 100 * theirs[set], '', 'higher'),
  );
