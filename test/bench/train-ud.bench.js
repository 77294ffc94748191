// UPOS from gold tokens under the default settings: with our vectors, with CBOW's from the same text, with none.
import { tokensOf } from './corpora.js';
import { dataPath, halvec, measure, prepared, python } from './harness.js';
import { accuracyOf, accuracyRows, crfAccuracyOf, spaceOf, train } from './tagger-support.js';
import { word2vec } from './trainers.js';

const TREEBANKS = { pt: 'pt_bosque', en: 'en_ewt' };

export default async function* () {
  for (const [language, name] of Object.entries(TREEBANKS)) {
    const part = (split) => dataPath(`tagged/ud/${name}-ud-${split}.conllu`);
    const corpus = { train: part('train'), test: part('test') };
    const accuracyWith = (label, ...options) =>
      accuracyOf(corpus, train(`${name}-${label}`, corpus.train, options).model);
    const ours = accuracyWith('ours', '--vectors', await spaceOf(language));
    yield* accuracyRows(name, 'no vectors', ours, accuracyWith('none'));

    const cbow = await prepared(`${language}-cbow.bin`, async (path) =>
      word2vec('cbow', await tokensOf(language), path),
    );
    yield* accuracyRows(name, "gensim CBOW's vectors", ours, accuracyWith('cbow', '--vectors', cbow));

    const asWordTag = (split) =>
      prepared(`${name}-${split}.txt`, (path) =>
        measure(halvec('corpus', 'convert', part(split), '--to', 'wordtag', '-o', path)),
      );
    const plain = { train: await asWordTag('train'), test: await asWordTag('test') };
    const crf = await prepared(`${name}.crf`, (path) =>
      measure(python('crf.py', 'train', plain.train, path)),
    );
    yield* accuracyRows(name, 'CRFsuite', ours, crfAccuracyOf(plain, crf));
  }
}
