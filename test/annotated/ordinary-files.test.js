import { expect, test } from 'vitest';
import { readCorpus } from '../../src/annotated/read.ts';
import { readCorrections } from '../../src/annotated/revision/corrections.ts';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const read = async (paths, options) =>
  (await readCorpus(paths, options)).sentences.flatMap(({ tokens }) =>
    tokens.map(({ form, tag }) => `${form}/${tag}`),
  );

test.each(['word\ttag\npé\tN\n', '\n"Tag"\t"Word"\n"N"\t"pé"\n'])(
  'the heading of %j orders the columns',
  async (contents) => {
    expect(await read([scratch.file(contents)])).toEqual(['pé/N']);
  },
);

test.each([
  ['a title', 'My corpus\t\npé\tN\nmão\tN\n', ':1: "My corpus" has no tag'],
  ['swapped columns', Array.from({ length: 1000 }, (_, row) => `N\tw${row}\n`).join(''), 'seem swapped'],
])('%s would pass for tokens, and so stops the run', (_, contents, message) =>
  expect(read([scratch.file(contents)])).rejects.toThrow(message),
);

test('a heading is believed, however few the words', async () => {
  const rows = Array.from({ length: 1000 }, (_, row) => `a\tT${row}\n`).join('');
  expect(await read([scratch.file(`word\ttag\n${rows}`)])).toHaveLength(1000);
});

test('each corpus may have its own encoding', async () => {
  scratch.file(Buffer.from('pé_N não_ADV\n', 'latin1'), 'old/a.txt');
  const paths = [scratch.path('old'), scratch.file('mão_N já_ADV\n')];
  for (const encoding of [`${paths[0]}=latin1`, ['latin1', `${paths[1]}=utf-8`]])
    expect(await read(paths, { encoding })).toEqual(['pé/N', 'não/ADV', 'mão/N', 'já/ADV']);
});

test('an encoding for a mistyped path is refused, and one for a glob is taken', async () => {
  const path = scratch.file(Buffer.from('r\xeaka_N\n', 'latin1'), 'polish/a.txt');
  await expect(read([path], { encoding: ['latin1', `${path}x=latin2`] })).rejects.toThrow(
    `${path}x: no such file`,
  );
  const glob = scratch.path('polish/*.txt');
  expect(await read([glob], { encoding: ['latin1', `${glob}=latin2`] })).toEqual(['ręka/N']);
});

test("corrections may come from a spreadsheet, and do not take the corpus's encoding", async () => {
  const corrections = await readCorrections(scratch.file('"pè"\t"pé"\n'), 'latin1');
  expect([...corrections]).toEqual([['pè', { form: 'pé' }]]);
});

test('XML that nests past the limit is refused', () =>
  expect(read([scratch.file(`<cesAna>\n${'<a>\n'.repeat(300)}`)])).rejects.toThrow(
    /:257: .*nest more than 256/,
  ));

test('a quoted word may be of any length', async () => {
  const word = 'a'.repeat(2 ** 24);
  expect((await read([scratch.file(`a\tN\n"${word}"\t"N"\n`)]))[1] === `${word}/N`).toBe(true);
});
