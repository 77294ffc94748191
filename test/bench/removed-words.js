// A corpus with every occurrence of 2,000 words taken out, to test vectors for words that were never seen.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { streamCorpus } from '../../src/annotated/read.ts';
import { CORPORA, tokensOf } from './corpora.js';
import { dataPath, prepared } from './harness.js';

const REMOVED = 2000;
// Without its commonest words the text would no longer be the same text.
const KEPT_COMMONEST = 1000;

const linesOf = (path) => readFileSync(path, 'utf8').split('\n');
const digest = (word) => createHash('sha256').update(word).digest('hex');

/** An even sample of the words that both the tagged corpus and the vocabulary have. */
async function chooseWords(name) {
  const frequencies = new Map();
  for (const line of linesOf(await tokensOf(name))) {
    for (const word of line.split(' ')) frequencies.set(word, (frequencies.get(word) ?? 0) + 1);
  }
  const tagged = new Set();
  for await (const { sentences } of streamCorpus([dataPath(CORPORA[name].tagged)], {})) {
    for (const { tokens } of sentences) for (const { form } of tokens) tagged.add(form.toLowerCase());
  }
  return [...frequencies]
    .filter(([, frequency]) => frequency >= 5)
    .sort((a, b) => b[1] - a[1])
    .slice(KEPT_COMMONEST)
    .filter(([word]) => tagged.has(word) && /^\p{L}+$/u.test(word))
    .map(([word]) => [digest(word), word])
    .sort()
    .slice(0, REMOVED)
    .map(([, word]) => word);
}

/** The files of the removed words and of the tokens that remain. */
export async function withoutWords(name) {
  const words = await prepared(`${name}-removed.words`, async (path) =>
    writeFileSync(path, `${(await chooseWords(name)).join('\n')}\n`),
  );
  const tokens = await prepared(`${name}-removed.tokens`, async (path) => {
    const removed = new Set(linesOf(words));
    const remaining = (line) => line.split(' ').filter((word) => !removed.has(word));
    const lines = linesOf(await tokensOf(name)).map((line) => remaining(line).join(' '));
    writeFileSync(path, lines.join('\n'));
  });
  return { words, tokens };
}
