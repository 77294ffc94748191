// UDPipe 1 trained on Bosque, to tokenise and give UPOS.
import { dataPath, measure, peerPath, prepared } from './harness.js';

export const bosque = (part) => dataPath(`tagged/ud/pt_bosque-ud-${part}.conllu`);

const ONLY_UPOS = ['lemma', 'xpostag', 'feats']
  .map((column) => `use_${column}=0;provide_${column}=0`)
  .join(';');

/** Fewer passes than UDPipe's defaults (100 and 20), which take hours. */
export const udpipeModel = () =>
  prepared('bosque-raw.udpipe', (model) =>
    measure([
      peerPath('HALVEC_UDPIPE'),
      '--train',
      model,
      `--heldout=${bosque('dev')}`,
      '--tokenizer=epochs=10',
      `--tagger=iterations=5;${ONLY_UPOS}`,
      '--parser=none',
      bosque('train'),
    ]),
  );
