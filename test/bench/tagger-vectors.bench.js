// What vectors add to the default tagger: halvec's, beside none and beside CBOW's from the same text.
import { tokensOf } from './corpora.js';
import { prepared } from './harness.js';
import { accuracyOf, accuracyRows, spaceOf, TREEBANKS, train } from './tagger-support.js';
import { word2vec } from './trainers.js';

export default async function* () {
  for (const treebank of TREEBANKS) {
    const { name, title, language } = treebank;
    const accuracyWith = (label, ...options) =>
      accuracyOf(treebank, train(`${name}-${label}`, treebank.train, options).model);
    const ours = accuracyWith('ours', '--vectors', await spaceOf(language));
    yield* accuracyRows(title, 'no vectors', ours, accuracyWith('none'));
    const cbow = await prepared(`${language}-cbow.bin`, async (path) =>
      word2vec('cbow', await tokensOf(language), path),
    );
    yield* accuracyRows(title, "gensim CBOW's vectors", ours, accuracyWith('cbow', '--vectors', cbow));
  }
}
