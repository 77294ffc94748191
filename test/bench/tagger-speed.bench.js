// A million tokens of Wikipedia, tokenised, through Mac-Morpho models: whole processes, each held to one core.
import { createReadStream, readFileSync, writeFileSync } from 'node:fs';
import {
  dataPath,
  freshPath,
  halvec,
  measure,
  prepared,
  python,
  row,
  THREADS,
  timeAndMemory,
} from './harness.js';
import { MAC_MORPHO, spaceOf, untagged } from './tagger-support.js';

const TOKENS = 1e6;
const TEXT_BYTES = 8e6;
const ROUNDS = 3;
const ONE_CORE = ['taskset', '-c', '0'];

async function writeTokens(path, model) {
  const opening = Buffer.concat(
    await createReadStream(dataPath('text/pt/wikipedia.txt'), { end: TEXT_BYTES }).toArray(),
  );
  const text = freshPath('wikipedia-opening.txt');
  writeFileSync(text, opening.subarray(0, opening.lastIndexOf('\n')));
  const lines = untagged(measure(halvec('tag', model, text)).output).split('\n');
  let tokens = 0;
  const last = lines.findIndex((line) => {
    tokens += line.split(' ').length;
    return tokens >= TOKENS;
  });
  writeFileSync(
    path,
    `${lines
      .slice(0, last + 1)
      .filter(Boolean)
      .join('\n')}\n`,
  );
}

function trainOpenNlp(model) {
  // It cannot read the few tokens whose word is empty.
  const corpus = freshPath('mac-morpho-opennlp.txt');
  writeFileSync(corpus, readFileSync(MAC_MORPHO.train, 'utf8').replace(/(?<=^| )_PU(?: |$)/gm, ''));
  measure([
    'opennlp',
    'POSTaggerTrainer',
    '-lang',
    'pt',
    '-encoding',
    'UTF-8',
    '-data',
    corpus,
    '-model',
    model,
  ]);
}

export default async function* () {
  const vectors = await spaceOf('pt');
  const model = await prepared('mac-morpho.model', (path) =>
    measure(halvec('train', MAC_MORPHO.train, '--vectors', vectors, '-o', path)),
  );
  const crf = await prepared('mac-morpho.crf', (path) =>
    measure(python('crf.py', 'train', MAC_MORPHO.train, path)),
  );
  const openNlp = await prepared('mac-morpho.opennlp', trainOpenNlp);
  const stdin = await prepared('million-tokens.txt', (path) => writeTokens(path, model));
  const run = (command) =>
    measure(command, { stdin, stdout: freshPath('million-tagged.txt'), env: { LC_ALL: 'C.UTF-8' } });
  const tag = (threads) => halvec('tag', model, '--tokenized', '--threads', threads);
  const commands = [
    [...ONE_CORE, ...tag(1)],
    [...ONE_CORE, ...python('crf.py', 'tag', crf)],
    [...ONE_CORE, 'opennlp', 'POSTagger', openNlp],
    tag(THREADS),
  ];
  // In turns, so that a slow spell of the machine falls on all alike.
  const rounds = Array.from({ length: ROUNDS }, () => commands.map(run));
  const [ours, crfsuite, opennlp, threaded] = commands.map(
    (_, index) => rounds.map((round) => round[index]).sort((a, b) => a.seconds - b.seconds)[ROUNDS >> 1],
  );
  yield* timeAndMemory('one core', 'CRFsuite', ours, crfsuite);
  yield* timeAndMemory('one core', 'OpenNLP', ours, opennlp);
  yield row(`${THREADS} threads: wall time`, 'CRFsuite', threaded.seconds, crfsuite.seconds, 's');
}
