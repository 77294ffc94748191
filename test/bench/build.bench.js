// `build` from raw text, start-up and writing included, beside CBOW's training alone on ready-made tokens.
import { buildCorpus, CORPORA, qualityRows, scoresOf, tokensOf } from './corpora.js';
import { freshPath, timeAndMemory } from './harness.js';
import { word2vec } from './trainers.js';

export default async function* () {
  for (const [name, corpus] of Object.entries(CORPORA)) {
    const [tokens, cbow] = [await tokensOf(name), freshPath(`${name}-cbow.bin`)];
    const ours = buildCorpus(name, 'space');
    yield* timeAndMemory(name, 'gensim CBOW', ours, word2vec('cbow', tokens, cbow));
    yield* qualityRows(name, 'gensim CBOW', scoresOf(corpus, ours.vectors), scoresOf(corpus, cbow));
  }
}
