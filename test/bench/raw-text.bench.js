// Tagging from raw text, against UDPipe 1: both learn from Bosque's training part, and one scorer judges both.
import { writeFileSync } from 'node:fs';
import { readCorpus } from '../../src/annotated/read.ts';
import { runningText } from '../../src/annotated/running-text.ts';
import { freshPath, halvec, measure, openingOf, row, timeAndMemory } from './harness.js';
import { BOSQUE, defaultOf } from './tagger-support.js';
import { rawTextModel, udpipe } from './udpipe.js';

const UNITS = { sentences: 'sentence', tokens: 'token', words: 'word', tags: 'UPOS' };
const PEER = 'UDPipe 1';
const LARGE_TEXT_LENGTH = 1e6;

export default async function* () {
  const [{ model: ours }, theirs] = [await defaultOf('bosque', BOSQUE), await rawTextModel()];
  const tagBoth = (text) => {
    const [input, ...outputs] = ['raw.txt', 'raw-ours.conllu', 'raw-peer.conllu'].map(freshPath);
    writeFileSync(input, text);
    const runs = [
      measure(halvec('tag', ours, input, '--to', 'conllu', '--threads', 1), { stdout: outputs[0] }),
      measure(udpipe('--tokenize', '--tag', theirs, input), { stdout: outputs[1] }),
    ];
    return { runs, outputs };
  };

  const test = tagBoth(runningText((await readCorpus([BOSQUE.test])).sentences).text);
  const { output } = measure(halvec('score', BOSQUE.test, ...test.outputs, '--plain-text', '--json'));
  for (const [unit, name] of Object.entries(UNITS)) {
    const figures = JSON.parse(output).systems.map(({ segmentation }) => 100 * segmentation[unit].f1);
    yield row(`Bosque test: ${name} F1`, PEER, ...figures, '%', 'higher');
  }
  yield* timeAndMemory('Bosque test, one thread', PEER, ...test.runs);

  const wikipedia = openingOf('text/pt/wikipedia.txt', LARGE_TEXT_LENGTH);
  yield* timeAndMemory('a million characters of Wikipedia, one thread', PEER, ...tagBoth(wikipedia).runs);
}
