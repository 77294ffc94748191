// How far vectors move with another seed, and with a thousandth more text, beside gensim's CBOW.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { loadVectors } from '../../src/index.ts';
import { mostMoved } from '../../src/vectors/compare.ts';
import { inMemory, selectRows } from '../../src/vectors/table.ts';
import { buildCorpus, CORPORA, tokensOf } from './corpora.js';
import { dataPath, freshPath, halvec, measure, prepared, THREADS } from './harness.js';
import { word2vec } from './trainers.js';

const PRESETS = ['default', 'semantic', 'subword'];
const AMONG = 30_000;
const ADDED_SHARE = 0.001;
/** The added text is of another kind than the corpus. */
const TREEBANKS = { pt: 'tagged/ud/pt_bosque-ud-train.conllu', en: 'tagged/ud/en_ewt-ud-train.conllu' };

export const layout = {
  texts: ['Corpus', 'Vectors'],
  figures: ['Another seed: same neighbours', 'Cosine', 'More text: same neighbours', 'Cosine'],
  cellsOf: ({ corpus, trainer, changes }) => [
    corpus,
    trainer,
    ...changes.flatMap(({ overlap, cosine }) => [`${(100 * overlap).toFixed(1)}%`, cosine.toFixed(3)]),
  ],
};

export async function addedText(name) {
  const size = ADDED_SHARE * readFileSync(await tokensOf(name)).length;
  const sentences = readFileSync(dataPath(TREEBANKS[name]), 'utf8')
    .match(/(?<=^# text = ).*\n/gm)
    .join('');
  const path = freshPath(`${name}-added.txt`);
  writeFileSync(path, sentences.slice(0, sentences.indexOf('\n', size) + 1));
  return path;
}

async function changesOf(first, ...others) {
  const before = inMemory(selectRows(await loadVectors(first), [...Array(AMONG).keys()]));
  const changes = [];
  for (const path of others) {
    const after = await loadVectors(path);
    const cosines = [...before.words].map((word, row) => after.similarity(word, [...before.vectorAt(row)]));
    const { meanOverlap } = await mostMoved(before, after);
    changes.push({ overlap: meanOverlap, cosine: cosines.reduce((sum, cosine) => sum + cosine) / AMONG });
  }
  return changes;
}

export function halvecChanges(name, preset, added) {
  const { vectors } = buildCorpus(name, 'stable', '--preset', preset);
  const [reseeded, grown] = ['reseeded', 'grown'].map((label) => freshPath(`${name}-${label}`));
  for (const copy of [reseeded, grown]) cpSync(vectors, copy, { recursive: true });
  measure(halvec('reduce', reseeded, '--seed', 2, '--threads', THREADS));
  measure(halvec('build', added, '--add', '-o', grown, '--threads', THREADS));
  return changesOf(vectors, reseeded, grown);
}

/** Its three models are kept between runs. With more text it is trained anew, from the same seed. */
export async function gensimChanges(name, added) {
  const tokens = await tokensOf(name);
  const train = (label, text, seed) =>
    prepared(`${name}-cbow-${label}.bin`, (path) => word2vec('cbow', text(), path, 100, seed));
  function grown() {
    const { output } = measure(halvec('extract', added, '--tokens', '--lang', CORPORA[name].language));
    const path = freshPath('grown.tokens');
    writeFileSync(path, Buffer.concat([readFileSync(tokens), Buffer.from(output)]));
    return path;
  }
  return changesOf(
    await train('first', () => tokens, 1),
    await train('reseeded', () => tokens, 2),
    await train('grown', grown, 1),
  );
}

export default async function* () {
  for (const corpus of Object.keys(TREEBANKS)) {
    const added = await addedText(corpus);
    for (const preset of PRESETS)
      yield { corpus, trainer: preset, changes: await halvecChanges(corpus, preset, added) };
    // Three trainings on the Portuguese text would take it twenty minutes.
    if (corpus === 'en')
      yield { corpus, trainer: 'gensim CBOW', changes: await gensimChanges(corpus, added) };
  }
}
