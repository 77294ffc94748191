// `build` from raw text, start-up and writing included, beside CBOW's training alone on ready-made tokens.
import { CORPORA, qualityRows, scoresOf, tokensOf } from './corpora.js';
import { dataPath, freshPath, halvec, measure, python, THREADS, timeAndMemory } from './harness.js';

export default async function* () {
  for (const [name, { text, language }] of Object.entries(CORPORA)) {
    const [space, cbow] = [freshPath(`${name}-space`), freshPath(`${name}-cbow.bin`)];
    const tokens = await tokensOf(name);
    const ours = measure(
      halvec('build', dataPath(text), '-o', space, '--lang', language, '--threads', THREADS),
    );
    const theirs = measure(python('word2vec.py', tokens, cbow, THREADS));
    yield* timeAndMemory(name, 'gensim CBOW', ours, { ...theirs, seconds: Number(theirs.output) });
    yield* qualityRows(name, 'gensim CBOW', scoresOf(name, space), scoresOf(name, cbow));
  }
}
