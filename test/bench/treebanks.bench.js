// UPOS beside CRFsuite, and UPOS, FEATS and lemmas beside UDPipe 1, all from gold tokens.
import { readFileSync, writeFileSync } from 'node:fs';
import { freshPath, halvec, measure, prepared, python, row } from './harness.js';
import {
  accuracyOf,
  accuracyRows,
  asWordTag,
  BOSQUE,
  crfAccuracyOf,
  defaultOf,
  TREEBANKS,
} from './tagger-support.js';
import { featsModel, udpipe } from './udpipe.js';

const COLUMNS = { UPOS: 3, FEATS: 5, LEMMA: 2 };

async function crfAccuracy(treebank) {
  const plain = await asWordTag(treebank);
  const model = await prepared(`${treebank.name}.crf`, (path) =>
    measure(python('crf.py', 'train', plain.train, path)),
  );
  return crfAccuracyOf(plain, model);
}

const wordsOf = (conllu) => conllu.match(/^\d+\t.*/gm).map((line) => line.split('\t'));

function* morphologyRows(ours, theirs) {
  const gold = readFileSync(BOSQUE.test, 'utf8');
  const input = freshPath('feats-input.conllu');
  writeFileSync(input, gold.replace(/^(\d+\t[^\t]+)(?:\t[^\t]+){4}/gm, '$1\t_\t_\t_\t_'));
  const wanted = wordsOf(gold);
  const given = [halvec('tag', ours, input), udpipe('--tag', theirs, input)].map((command) =>
    wordsOf(measure(command).output),
  );
  for (const [name, column] of Object.entries(COLUMNS)) {
    const accuracy = (words) =>
      (100 * words.filter((word, at) => word[column] === wanted[at][column]).length) / wanted.length;
    yield row(`Bosque, \`--column feats\`: ${name}`, 'UDPipe 1', ...given.map(accuracy), '%', 'higher');
  }
}

export default async function* () {
  for (const treebank of TREEBANKS) {
    const { model } = await defaultOf(treebank.title.toLowerCase(), treebank);
    const ours = accuracyOf(treebank, model);
    yield* accuracyRows(`${treebank.title}, UPOS`, 'CRFsuite', ours, await crfAccuracy(treebank));
  }
  const feats = await defaultOf('bosque-feats', BOSQUE, '--column', 'feats');
  yield* morphologyRows(feats.model, await featsModel());
}
