// UDPipe 1, trained on Bosque for fewer passes than its defaults (100 and 20), which take hours.
import { measure, peerPath, prepared } from './harness.js';
import { BOSQUE } from './tagger-support.js';

export const udpipe = (...args) => [peerPath('HALVEC_UDPIPE'), ...args];

const without = (...columns) => columns.map((column) => `use_${column}=0;provide_${column}=0`).join(';');

const trained = (name, ...options) =>
  prepared(name, (model) => measure(udpipe('--train', model, '--parser=none', ...options, BOSQUE.train)));

/** Tokenises, and gives UPOS alone, which is its fastest. */
export const rawTextModel = () =>
  trained(
    'bosque-raw.udpipe',
    `--heldout=${BOSQUE.dev}`,
    '--tokenizer=epochs=10',
    `--tagger=iterations=5;${without('lemma', 'xpostag', 'feats')}`,
  );

export const featsModel = () =>
  trained('bosque-feats.udpipe', '--tokenizer=none', `--tagger=iterations=2;${without('xpostag')}`);
