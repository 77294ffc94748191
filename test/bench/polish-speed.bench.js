// Each method on raw Polish text, against UDPipe 1 on raw Bosque: one thread, whole processes.
import { readFileSync, writeFileSync } from 'node:fs';
import { readCorpus } from '../../src/annotated/read.ts';
import { runningText } from '../../src/annotated/running-text.ts';
import { freshPath, halvec, measure, openingOf, prepared, row } from './harness.js';
import { METHODS, resourcesOf } from './nkjp.js';
import { BOSQUE, NKJP_HALVES, trained } from './tagger-support.js';
import { rawTextModel, udpipe } from './udpipe.js';

/** About as many tokens as Bosque's training part has. */
const POLISH_CHARACTERS = 1e6;

function rateOf(text, command) {
  const [input, stdout] = ['speed-input.txt', 'speed-output.conllu'].map(freshPath);
  writeFileSync(input, text);
  const { seconds } = measure([...command, input], { stdout });
  return readFileSync(stdout, 'utf8').match(/^\d+\t/gm).length / seconds;
}

export default async function* () {
  const models = {};
  for (const method of METHODS) {
    const name = method === 'neural' ? 'nkjp-default' : `nkjp-${method}`;
    const options = ['--method', method, ...(await resourcesOf([method]))];
    models[method] = (await trained(name, NKJP_HALVES.train, options)).model;
  }
  models['all five, stacked'] = await prepared('nkjp-stacked.model', (model) =>
    measure(halvec('ensemble', ...Object.values(models), '--fit-on', NKJP_HALVES.train, '-o', model)),
  );
  const portuguese = runningText((await readCorpus([BOSQUE.train])).sentences).text;
  const theirs = rateOf(portuguese, udpipe('--tokenize', '--tag', await rawTextModel()));
  const polish = openingOf('text/pl/wikipedia.txt', POLISH_CHARACTERS);
  for (const [name, model] of Object.entries(models)) {
    const ours = rateOf(polish, halvec('tag', model, '--to', 'conllu', '--threads', 1));
    yield row(name, 'UDPipe 1 on Bosque', ours, theirs, 'tokens/s', 'higher');
  }
}
