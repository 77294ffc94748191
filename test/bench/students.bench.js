// `train --text`: the teacher and its students on each corpus. Stanza's figures are published ones.
import { readFileSync, writeFileSync } from 'node:fs';
import { alone, freshPath, halvec, measure, row } from './harness.js';
import { resourcesOf } from './nkjp.js';
import {
  accuracyOf,
  BOSQUE,
  defaultOf,
  largeStudentOf,
  MAC_MORPHO,
  morphoBr,
  NKJP_HALVES,
  studentOf,
  teacherOf,
} from './tagger-support.js';

const STANZA = { UPOS: 97.45, FEATS: 96.44, lemmas: 98.04 };

const scoresOf = (...args) => JSON.parse(measure(halvec('score', ...args, '--json')).output).systems[0];
const fromText = ({ test }, model) => scoresOf(test, model, '--plain-text');

/** The scorer behind published figures leaves out ExtPos. */
function universalFeats({ test }, model) {
  const [text, gold, tagged] = ['text.txt', 'gold.conllu', 'tagged.conllu'].map((name) =>
    freshPath(`feats-${name}`),
  );
  const withoutExtPos = (conllu) =>
    conllu.replace(/(?<=\t)ExtPos=\w+(?=\t)/g, '_').replace(/\|ExtPos=\w+|ExtPos=\w+\|/g, '');
  const treebank = readFileSync(test, 'utf8');
  writeFileSync(text, treebank.match(/(?<=^# text = ).*/gm).join(' '));
  writeFileSync(gold, withoutExtPos(treebank));
  writeFileSync(tagged, withoutExtPos(measure(halvec('tag', model, text, '--to', 'conllu')).output));
  return scoresOf(gold, tagged, '--column', 'feats').feats;
}

export default async function* () {
  const best = await largeStudentOf(
    'bosque-feats',
    BOSQUE,
    '--column',
    'feats',
    '--lexicon',
    await morphoBr(),
  );
  const scores = fromText(BOSQUE, best.model);
  const besideStanza = (measure, ours, theirs) =>
    row(`Bosque from raw text, large student: ${measure}`, 'Stanza', 100 * ours, theirs, '%', 'higher');
  for (const [column, theirs] of Object.entries(STANZA))
    yield besideStanza(column, scores[column.toLowerCase()], theirs);
  yield besideStanza('FEATS without `ExtPos`', universalFeats(BOSQUE, best.model), STANZA.FEATS);
  yield alone('Bosque from raw text, large student: training, CPU time', best.cpuSeconds, 's');

  const goldTokens = (corpus, model) => accuracyOf(corpus, model).overall;
  const plainText = (corpus, model) => 100 * fromText(corpus, model).accuracy;
  for (const [title, name, corpus, accuracy, ...options] of [
    ['Bosque UPOS', 'bosque', BOSQUE, goldTokens],
    ['Mac-Morpho', 'mac-morpho', MAC_MORPHO, goldTokens],
    ['NKJP from raw text', 'nkjp', NKJP_HALVES, plainText, ...(await resourcesOf([]))],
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
