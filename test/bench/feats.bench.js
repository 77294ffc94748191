// UPOS, FEATS and lemmas on Bosque from gold tokens, against UDPipe 1 trained on the same part.
import { readFileSync, writeFileSync } from 'node:fs';
import { dataPath, freshPath, halvec, measure, peerPath, prepared, row } from './harness.js';
import { spaceOf } from './tagger-support.js';

const bosque = (part) => dataPath(`tagged/ud/pt_bosque-ud-${part}.conllu`);
const COLUMNS = { UPOS: 3, FEATS: 5, LEMMA: 2 };
/** Each of UDPipe's default 20 iterations takes over two minutes. */
const PEER_SETTINGS = [
  '--tokenizer=none',
  '--parser=none',
  '--tagger=iterations=2;use_xpostag=0;provide_xpostag=0',
];

const wordsOf = (conllu) => conllu.match(/^\d+\t.*/gm).map((line) => line.split('\t'));

export default async function* feats() {
  const udpipe = peerPath('HALVEC_UDPIPE');
  const theirs = await prepared('bosque-feats.udpipe', (model) =>
    measure([udpipe, '--train', ...PEER_SETTINGS, model, bosque('train')]),
  );
  const [ours, input] = ['bosque-feats.halvec', 'feats-input.conllu'].map(freshPath);
  measure(
    halvec('train', bosque('train'), '--column', 'feats', '--vectors', await spaceOf('pt'), '-o', ours),
  );
  const gold = readFileSync(bosque('test'), 'utf8');
  writeFileSync(input, gold.replace(/^(\d+\t[^\t]+)(?:\t[^\t]+){4}/gm, '$1\t_\t_\t_\t_'));
  const wanted = wordsOf(gold);
  const given = [halvec('tag', ours, input), [udpipe, '--tag', theirs, input]].map((command) =>
    wordsOf(measure(command).output),
  );
  for (const [name, column] of Object.entries(COLUMNS)) {
    const accuracy = (words) =>
      (100 * words.filter((word, at) => word[column] === wanted[at][column]).length) / wanted.length;
    yield row(`Bosque test: ${name}`, 'UDPipe 1', ...given.map(accuracy), '%', 'higher');
  }
}
