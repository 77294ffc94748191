import { readFileSync } from 'node:fs';
import { readCorpus } from '../../src/annotated/read.ts';
import { joinTokens, tidied } from '../../src/annotated/revision/joining.ts';
import { corpusRevise } from '../../src/index.ts';
import { dataPath } from './data.js';

/** Returns the test of whether tokens occur in a row anywhere in `all`. */
function runFinder(all) {
  const places = new Map();
  for (const [place, token] of all.entries()) {
    if (!places.has(token)) places.set(token, []);
    places.get(token).push(place);
  }
  return (tokens) => {
    const lists = tokens.map((token) => places.get(token) ?? []);
    const rarest = lists.reduce((best, list, index) => (list.length < lists[best].length ? index : best), 0);
    return lists[rarest].some((place) =>
      tokens.every((token, index) => all[place - rarest + index] === token),
    );
  };
}

/** The share of the 2013 Mac-Morpho's sentences that revising the original gives whole, and as runs of tokens. */
export async function reproduction() {
  const published = ['train', 'test'].flatMap((part) =>
    readFileSync(dataPath(`tagged/macmorpho-2013/${part}.txt`), 'utf8')
      .trim()
      .split('\n'),
  );
  const inputs = [dataPath('tagged/macmorpho-original')];
  const pieces = [];
  await corpusRevise({ inputs, encoding: 'latin1', output: (piece) => pieces.push(piece) });
  const revised = new Set(pieces.join('').split('\n'));
  const { sentences: files } = await readCorpus(inputs, { encoding: 'latin1' });
  const joined = files.flatMap(({ tokens }) => joinTokens(tokens.flatMap((token) => tidied(token, 0) ?? [])));
  const occurs = runFinder(joined.map(({ form, tag }) => `${form}_${tag}`));
  const share = (holds) => published.filter(holds).length / published.length;
  return { sentences: share((line) => revised.has(line)), runs: share((line) => occurs(line.split(' '))) };
}
