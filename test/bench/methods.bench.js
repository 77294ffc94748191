// The four classic methods learn one part of NKJP and tag the other, beside UDPipe 1 on Bosque: whole processes
// on one thread, from gold tokens, by CPU time.
import { readFileSync, writeFileSync } from 'node:fs';
import { readCorpus } from '../../dist/annotated/read.js';
import { formsOf } from '../../dist/annotated/sentence.js';
import { dataPath, freshPath, halvec, measure, peerPath, prepared, row } from './harness.js';
import { METHODS, NKJP, resourcesOf } from './nkjp.js';
import { train } from './tagger-support.js';

const BOSQUE = dataPath('tagged/ud/pt_bosque-ud-train.conllu');
/** It tags fastest when it gives UPOS alone. */
const PEER_TAGGER = ['lemma', 'xpostag', 'feats']
  .map((column) => `use_${column}=0;provide_${column}=0`)
  .join(';');

async function peerRate() {
  const udpipe = peerPath('HALVEC_UDPIPE');
  const model = await prepared('bosque-upos.udpipe', (path) =>
    measure([
      udpipe,
      '--train',
      '--tokenizer=none',
      '--parser=none',
      `--tagger=iterations=5;${PEER_TAGGER}`,
      path,
      BOSQUE,
    ]),
  );
  const { cpuSeconds, output } = measure([udpipe, '--tag', model, BOSQUE]);
  return output.match(/^\d+\t/gm).length / cpuSeconds;
}

export default async function* methods() {
  const theirs = await peerRate();
  const { sentences } = await readCorpus([`${NKJP}/part2.xml`]);
  const wanted = sentences.flatMap(({ tokens }) => tokens.map(({ tag }) => tag));
  const [input, stdout] = ['nkjp-tokens.txt', 'nkjp-tagged.txt'].map(freshPath);
  const lineOf = (sentence) =>
    formsOf(sentence)
      .map((form) => form.replace(/\s/g, '-'))
      .join(' ');
  writeFileSync(input, `${sentences.map(lineOf).join('\n')}\n`);
  for (const method of METHODS.filter((name) => name !== 'neural')) {
    const options = ['--method', method, ...(await resourcesOf([method]))];
    const training = train(`nkjp-${method}`, `${NKJP}/part1.xml`, options, 1);
    const { cpuSeconds } = measure(
      halvec('tag', training.model, input, '--tokenized', '--to', 'wordtag', '--threads', 1),
      { stdout },
    );
    const given = readFileSync(stdout, 'utf8').match(/(?<=_)[^\s_]+(?=\s)/g);
    const right = wanted.filter((tag, at) => given[at] === tag).length;
    yield row(`${method}: accuracy`, '', (100 * right) / wanted.length, undefined, '%', 'higher');
    yield row(`${method}: training, CPU`, '', training.cpuSeconds, undefined, 's');
    yield row(`${method}: tagging`, 'UDPipe 1', wanted.length / cpuSeconds, theirs, 'tokens/s', 'higher');
  }
}
