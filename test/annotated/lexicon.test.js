import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AutomatonBuilder, valuesOf } from '../../src/annotated/lexicon/automaton.ts';
import { applyEdit, editBetween } from '../../src/annotated/lexicon/edit.ts';
import { mapDescription } from '../../src/annotated/lexicon/mapping.ts';
import { readLexicon } from '../../src/annotated/lexicon/read.ts';
import { NKJP } from '../../src/annotated/tagset/nkjp.ts';
import { lexicon as compile } from '../../src/index.ts';
import { DICTIONARY } from '../support/polish.js';
import { scratchFolder } from '../support/scratch.js';

const { file, path } = scratchFolder();
const word = fc.string({ unit: fc.constantFrom('a', 'b', 'ł', '😀', '😁'), minLength: 1, maxLength: 7 });

function automatonOf(entries) {
  const builder = new AutomatonBuilder();
  for (const entry of entries) builder.add(...entry);
  return builder.finish();
}

const readingsOf = (lexicon, form) =>
  lexicon.lookUp(form).flatMap((entry) => {
    const description = lexicon.descriptions.at(entry.description);
    return description[0] === '+'
      ? description
      : mapDescription(description, NKJP).map((tag) => `${lexicon.lemmaOf(entry)} ${tag}`);
  });

test('the automaton answers as a list of its entries would', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(word, fc.nat(3)), { minLength: 1, size: 'large' }),
      fc.array(word),
      (entries, others) => {
        const automaton = automatonOf(entries);
        for (const asked of [...entries.map(([known]) => known), ...others, '', `${entries[0][0]}\0`]) {
          const values = entries.filter(([known]) => known === asked).map(([, value]) => value);
          expect(valuesOf(automaton, asked)).toEqual([...new Set(values)].sort());
        }
      },
    ),
    { numRuns: 40 },
  );
});

test('words share their endings', () => {
  const entries = [...'abcdefghij'].flatMap((stem) => [
    [`${stem}ami`, 0],
    [`${stem}om`, 1],
  ]);
  // The start, ten stems, the five letters of the endings and two values.
  expect(automatonOf(entries).labels).toHaveLength(1 + 10 + 5 + 2);
});

test('an edit gives the lemma back, and is shared across a prefix', () => {
  fc.assert(
    fc.property(
      word,
      word,
      (form, lemma) => applyEdit(form, editBetween(form, lemma).toWellFormed()) === lemma,
    ),
  );
  expect(applyEdit('najmłodszy', editBetween('najnowszy', 'nowy'))).toBe('młody');
});

test.each([
  ['adj:sg:nom.voc:n1.n2:pos', 'adj:sg:nom:n:pos adj:sg:voc:n:pos'],
  ['subst:pl:nom:p1+subst:pl:nom:p3', 'subst:pl:nom:m1 subst:pl:nom:n'],
  ['verb:fin:sg:ter:imperf.perf:refl.nonrefl', 'fin:sg:ter:imperf fin:sg:ter:perf'],
  ['verb:praet:pl:m1.p1:ter:perf:refl', 'praet:pl:m1:perf'],
  ['num:pl:nom:n1.p1.p2:rec', 'numcol:pl:nom:m1:rec numcol:pl:nom:n:rec'],
  ['num:pl:nom:n:rec:col', 'numcol:pl:nom:n:rec'],
  ['subst:sg:nom:n:ncol', 'subst:sg:nom:n'],
  [
    'ppron12:sg:nom:_:pri',
    ['m1', 'm2', 'm3', 'f', 'n'].map((gender) => `ppron12:sg:nom:${gender}:pri`).join(' '),
  ],
  ['part+frag+romandig', 'qub burk'],
])('%s is mapped to NKJP', (description, tags) =>
  expect(mapDescription(description, NKJP).join(' ')).toBe(tags),
);

test("Morfologik's whole verbs become segments, in the compiled file too", async () => {
  const output = path();
  await compile({ input: file(DICTIONARY), output });
  const lexicon = await readLexicon(output);
  expect(readingsOf(lexicon, 'MIAŁEM').sort()).toEqual(['+em', 'miał subst:sg:inst:m3']);
  expect(readingsOf(lexicon, 'Mógłbym')).toEqual(['+by+m']);
  expect(readingsOf(lexicon, 'mogł')).toContain('móc praet:sg:m1:imperf:agl');
  expect(readingsOf(lexicon, 'mógł')).toContain('móc praet:sg:m1:imperf:nagl');
  expect(readingsOf(lexicon, 'znał')).toContain('znać praet:sg:m1:imperf');
  expect(readingsOf(lexicon, 'śmy')).toEqual(['być aglt:pl:pri:imperf:nwok']);
});

test("Morfeusz's preamble, homonym marks and further columns are passed over", async () => {
  const lines = [
    '#!DICT-ID pl.test',
    '#<COPYRIGHT>',
    'Anyone may use this.',
    '#</COPYRIGHT>',
    'zamku\tzamek:Sm3~u\tsubst:sg:gen:m3\tnazwa_pospolita\t',
    '',
    'znałabyś\tznać\tcond:sg:f:sec:imperf\t\t',
    'mogł\tmóc\tpraet:sg:m1:imperf:agl\t\t',
  ];
  const lexicon = await readLexicon(file(`\ufeff${lines.join('\r\n')}`));
  expect(['zamku', 'znałabyś', 'mogł'].flatMap((form) => readingsOf(lexicon, form))).toEqual([
    'zamek subst:sg:gen:m3',
    '+by+ś',
    'móc praet:sg:m1:imperf:agl',
  ]);
});

test('decomposed letters, quoted cells and semicolons give the same entries', async () => {
  const lexicon = await readLexicon(file('"koń"\t"koń"\t"subst:sg:nom:m2"\nże;że;comp\n'.normalize('NFD')));
  expect(['koń', 'że'].flatMap((form) => readingsOf(lexicon, form))).toEqual([
    'koń subst:sg:nom:m2',
    'że comp',
  ]);
});

test.each(['subst:sg:nom:m2', 'NOUN'])(
  'columns in another order are refused, with tags like %s',
  async (tag) => {
    const entries = ['kot', 'pies', 'lis', 'wilk', 'ryś', 'żubr'].flatMap((lemma) =>
      ['', 'a', 'owi', 'em', 'y'].map((ending) => [lemma + ending, lemma, tag]),
    );
    const read = (...order) =>
      readLexicon(file(entries.map((cells) => order.map((at) => cells[at]).join(';')).join('\n')));
    expect((await read(0, 1, 2)).descriptions.at(0)).toBe(tag);
    await expect(read(1, 0, 2)).rejects.toThrow('the first column holds lemmas');
    await expect(read(2, 1, 0)).rejects.toThrow('the first column holds tags');
    await expect(read(2, 0, 1)).rejects.toThrow('the first column holds tags');
    await expect(read(0, 2, 1)).rejects.toThrow('the second column holds tags');
    await expect(read(1, 2, 0)).rejects.toThrow('the second column holds tags');
  },
);

test('irregular forms, and words that begin as their tags do, show no other order', async () => {
  const lexicon = await readLexicon(file('foi\tir\tV\npro\tpara\tPRON\nprzez\tprzez\tprep:acc\n'));
  expect(readingsOf(lexicon, 'przez')).toEqual(['przez prep:acc']);
});

test('a faulty dictionary is named, and never replaced by its output', async () => {
  await expect(readLexicon(file('a\ta\tqub\nkot kot\n'))).rejects.toThrow(
    ':2: "kot kot" is not a dictionary entry',
  );
  await expect(readLexicon(file('# nothing\n'))).rejects.toThrow('the dictionary is empty');
  const input = file(DICTIONARY);
  await expect(compile({ input, output: input })).rejects.toThrow('one of the inputs');
});
