// `build` from raw text, start-up and writing included, beside CBOW's training alone on ready-made tokens.
import { CORPORA, JUDGED, qualityRows, scoresOf, tokensOf } from './corpora.js';
import { dataPath, freshPath, halvec, measure, THREADS, timeAndMemory } from './harness.js';
import { word2vec } from './trainers.js';

export default async function* () {
  for (const name of JUDGED) {
    const { text, language } = CORPORA[name];
    const [space, cbow] = [freshPath(`${name}-space`), freshPath(`${name}-cbow.bin`)];
    const tokens = await tokensOf(name);
    const ours = measure(
      halvec('build', dataPath(text), '-o', space, '--lang', language, '--threads', THREADS),
    );
    yield* timeAndMemory(name, 'gensim CBOW', ours, word2vec('cbow', tokens, cbow));
    yield* qualityRows(name, 'gensim CBOW', scoresOf(name, space), scoresOf(name, cbow));
  }
}
