// The vectors of texts: their speed beside gensim's, and how well they find a paragraph's article beside TF-IDF.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTokenizer, embedTexts, loadVectors, VectorTable } from '../../src/index.ts';
import { freshPath, halvec, measure, openingOf, python, row } from './harness.js';
import { spaceOf } from './tagger-support.js';
import { library, ONE_THREAD, portugueseTable, report } from './vectors/tables.js';

const CHARACTERS = 12e6;
const LONG_PARAGRAPH = 200;

/** For each article of three long paragraphs or more, the middle one if it is Portuguese, and the article without it. */
function paragraphsAndArticles() {
  const articles = openingOf('text/pt/wikipedia.txt', CHARACTERS).split('\n\n');
  return articles.flatMap((article) => {
    const lines = article.split('\n');
    const long = lines.filter((line) => line.length >= LONG_PARAGRAPH);
    const paragraph = long[long.length >> 1];
    return long.length < 3 || !/ de /.test(paragraph)
      ? []
      : { paragraph, rest: lines.filter((line) => line !== paragraph).join('\n') };
  });
}

function foundByVectors(table, pairs) {
  const embedded = (key) =>
    embedTexts(
      table,
      pairs.map((pair) => pair[key]),
    ).map(({ vector }) => vector);
  const rows = Float32Array.from(embedded('rest').flatMap((vector) => [...vector]));
  const articles = new VectorTable({
    words: pairs.map((_, at) => `${at}`),
    dimensions: table.dimensions,
    rows,
  });
  return articles.neighborsOfEach(embedded('paragraph'), { k: 1 }).map(([{ word }]) => Number(word));
}

/** The cosine of `(1 + log tf) × log(N / df)`. */
function foundByTfIdf(pairs) {
  const tokenize = createTokenizer();
  const countsOf = (text) =>
    tokenize(text).reduce((all, { key }) => all.set(key, (all.get(key) ?? 0) + 1), new Map());
  const articles = pairs.map(({ rest }) => countsOf(rest));
  const holders = new Map();
  for (const [article, counts] of articles.entries())
    for (const key of counts.keys()) (holders.get(key) ?? holders.set(key, []).get(key)).push(article);
  const weight = (key, count) => (1 + Math.log(count)) * Math.log(pairs.length / holders.get(key).length);
  const lengths = articles.map((counts) => Math.hypot(...[...counts].map((entry) => weight(...entry))));
  return pairs.map(({ paragraph }) => {
    const scores = new Float64Array(pairs.length);
    for (const [key, count] of countsOf(paragraph))
      for (const article of holders.get(key) ?? [])
        scores[article] += (weight(key, count) * weight(key, articles[article].get(key))) / lengths[article];
    return scores.indexOf(Math.max(...scores));
  });
}

export default async function* () {
  const folder = await portugueseTable();
  const [own, keyed] = ['vectors.halvec', 'vectors.kv'].map((name) => join(folder, name));
  const texts = {
    paragraphs: openingOf('text/pt/wikipedia.txt', 4 * CHARACTERS),
    'short lines': openingOf('text/pt/machado.txt', CHARACTERS),
  };
  for (const [name, text] of Object.entries(texts)) {
    const [lines, tokens] = [freshPath('embed.txt'), freshPath('embed.tokens')];
    writeFileSync(lines, text.replace(/\n+/g, '\n'));
    measure(halvec('extract', lines, '--tokens', '--no-wrapped', '-o', tokens));
    const ours = report(library('embed', own, lines));
    const peer = measure(
      python('keyed_vectors.py', 'embed', keyed, tokens, freshPath('embed.npy')),
      ONE_THREAD,
    );
    const command = measure(halvec('embed', own, lines, '-o', freshPath('embed.npy')));
    yield row(
      `${name}: in the process`,
      'get_mean_vector',
      ours.seconds,
      JSON.parse(peer.output).seconds,
      's',
    );
    yield row(`${name}: from file to .npy`, 'get_mean_vector', command.seconds, peer.seconds, 's');
  }
  const pairs = paragraphsAndArticles();
  const percentRight = (found) => (100 * found.filter((article, at) => article === at).length) / pairs.length;
  const tfIdf = percentRight(foundByTfIdf(pairs));
  for (const [name, options] of Object.entries({ default: [], semantic: ['--preset', 'semantic'] })) {
    const found = foundByVectors(await loadVectors(await spaceOf('pt', ...options)), pairs);
    yield row(
      `${name} preset: own article first of ${pairs.length}`,
      'TF-IDF',
      percentRight(found),
      tfIdf,
      '%',
      'higher',
    );
  }
}
