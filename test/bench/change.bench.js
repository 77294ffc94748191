// Whether `compare` finds words whose use was changed on purpose.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { alone, dataPath, freshPath, halvec, measure, prepared } from './harness.js';

/** None of these had a part in choosing the scores' constants. */
const PAIRS = ['exército canção', 'ponte doença', 'prêmio praia', 'clube lei', 'universidade temporada'].map(
  (pair) => pair.split(' '),
);
const PARTNERS = new Map(PAIRS.flatMap((pair) => [pair, pair.toReversed()]));

function withEveryOtherSwapped(text) {
  const seen = new Map();
  return text.replace(
    new RegExp(`(?<![\\p{L}-])(?:${[...PARTNERS.keys()].join('|')})(?![\\p{L}-])`, 'giu'),
    (word) => {
      const key = word.toLowerCase();
      seen.set(key, !seen.get(key));
      return seen.get(key) ? PARTNERS.get(key) : word;
    },
  );
}

const spaceOfHalf = (name, pick) =>
  prepared(`wikipedia-${name}-space`, (space) => {
    const text = readFileSync(dataPath('text/pt/wikipedia.txt'), 'utf8');
    const input = freshPath('half.txt');
    writeFileSync(input, pick(text, text.indexOf('\n\n', text.length / 2)));
    measure(halvec('build', input, '-o', space));
  });

export default async function* () {
  const spaces = [
    await spaceOfHalf('first', (text, middle) => text.slice(0, middle)),
    await spaceOfHalf('swapped', (text, middle) => withEveryOtherSwapped(text.slice(middle))),
  ];
  for (const paths of [spaces, spaces.map((space) => join(space, 'vectors.halvec'))]) {
    const { output, seconds } = measure(halvec('compare', ...paths, '--json'));
    const { moved, scoredBy } = JSON.parse(output);
    yield alone(
      `by ${scoredBy}: of the ten, among the first 20`,
      moved.filter(({ word }) => PARTNERS.has(word)).length,
      'words',
    );
    yield alone(`by ${scoredBy}: wall time`, seconds, 's');
  }
}
