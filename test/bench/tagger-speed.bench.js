// A million tokens of Wikipedia, tokenised, through Mac-Morpho models: whole processes, each held to one core.
import { readFileSync, writeFileSync } from 'node:fs';
import {
  freshPath,
  halvec,
  inTurns,
  measure,
  prepared,
  python,
  row,
  THREADS,
  timeAndMemory,
} from './harness.js';
import { defaultOf, MAC_MORPHO, ONE_CORE, writeTokens } from './tagger-support.js';

const ROUNDS = 3;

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
  const { model } = await defaultOf('mac-morpho', MAC_MORPHO);
  const crf = await prepared('mac-morpho.crf', (path) =>
    measure(python('crf.py', 'train', MAC_MORPHO.train, path)),
  );
  const openNlp = await prepared('mac-morpho.opennlp', trainOpenNlp);
  const stdin = await prepared('million-tokens.txt', (path) => writeTokens(path, model));
  const runOf = (command) => () =>
    measure(command, { stdin, stdout: freshPath('million-tagged.txt'), env: { LC_ALL: 'C.UTF-8' } });
  const tag = (threads) => halvec('tag', model, '--tokenized', '--threads', threads);
  const commands = [
    [...ONE_CORE, ...tag(1)],
    [...ONE_CORE, ...python('crf.py', 'tag', crf)],
    [...ONE_CORE, 'opennlp', 'POSTagger', openNlp],
    tag(THREADS),
  ];
  const [ours, crfsuite, opennlp, threaded] = inTurns(commands.map(runOf), ROUNDS);
  yield* timeAndMemory('one core', 'CRFsuite', ours, crfsuite);
  yield* timeAndMemory('one core', 'OpenNLP', ours, opennlp);
  yield row(`${THREADS} threads: wall time`, 'CRFsuite', threaded.seconds, crfsuite.seconds, 's');
}
