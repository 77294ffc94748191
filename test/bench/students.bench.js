// `train --text`: the teacher and the student on each corpus. Stanza's figures are published ones.
import { alone, dataPath, halvec, measure, row } from './harness.js';
import { resourcesOf } from './nkjp.js';
import {
  accuracyOf,
  BOSQUE,
  defaultOf,
  MAC_MORPHO,
  morphoBr,
  studentOf,
  teacherOf,
} from './tagger-support.js';

const STANZA = { UPOS: 97.45, FEATS: 96.44, lemmas: 98.04 };
const NKJP = {
  language: 'pl',
  train: dataPath('tagged/nkjp/part1.xml'),
  test: dataPath('tagged/nkjp/part2.xml'),
};

const fromText = ({ test }, model) =>
  JSON.parse(measure(halvec('score', test, model, '--plain-text', '--json')).output).systems[0];

export default async function* () {
  const best = await teacherOf('bosque-feats', BOSQUE, '--column', 'feats', '--lexicon', await morphoBr());
  const scores = fromText(BOSQUE, best.model);
  for (const [column, theirs] of Object.entries(STANZA))
    yield row(
      `Bosque, teacher, from raw text: ${column}`,
      'Stanza',
      100 * scores[column.toLowerCase()],
      theirs,
      '%',
      'higher',
    );
  yield alone('Bosque, teacher: training, CPU time', best.cpuSeconds, 's');

  const goldTokens = (corpus, model) => accuracyOf(corpus, model).overall;
  const plainText = (corpus, model) => 100 * fromText(corpus, model).accuracy;
  for (const [title, name, corpus, accuracy, ...options] of [
    ['Bosque UPOS', 'bosque', BOSQUE, goldTokens],
    ['Mac-Morpho', 'mac-morpho', MAC_MORPHO, goldTokens],
    ['NKJP from raw text', 'nkjp', NKJP, plainText, ...(await resourcesOf([]))],
  ]) {
    for (const [kind, modelOf] of Object.entries({
      default: defaultOf,
      teacher: teacherOf,
      student: studentOf,
    })) {
      const { model, cpuSeconds } = await modelOf(name, corpus, ...options);
      yield alone(`${title}, ${kind}: accuracy`, accuracy(corpus, model), '%');
      yield alone(`${title}, ${kind}: training, CPU time`, cpuSeconds, 's');
    }
  }
}
