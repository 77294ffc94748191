import { describe, expect, test } from 'vitest';
import { readCorpus } from '../../src/annotated/read.ts';
import { tagsetFor } from '../../src/annotated/tagset/choose.ts';
import { parseTagset } from '../../src/annotated/tagset/definition.ts';
import { NKJP } from '../../src/annotated/tagset/nkjp.ts';
import { dataPath, hasData } from '../support/data.js';
import { sentenceOf, written } from '../support/polish.js';
import { scratchFolder } from '../support/scratch.js';

const { file } = scratchFolder();
const named = (tagset, tag) =>
  tagset.parse(tag).flatMap((value, at) => {
    const { name, values } = tagset.attributes[at];
    return value ? `${name}=${values[value - 1]}` : [];
  });

function everyTag({ attributes, definition }) {
  return attributes[0].values.flatMap((name, at) =>
    definition.slots[at].reduce(
      (tags, { attribute, isOptional }) =>
        tags.flatMap((tag) => [
          ...(isOptional ? [tag] : []),
          ...attributes[attribute].values.map((value) => `${tag}:${value}`),
        ]),
      [name],
    ),
  );
}

test('a tag comes apart into its class and attributes', () => {
  expect(named(NKJP, 'ppron3:sg:gen:f:ter:praep').join(' ')).toBe(
    'class=ppron3 nmb=sg cas=gen gnd=f per=ter ppr=praep',
  );
  const features = tagsetFor(['NOUN|Number=Sing', 'NUM|Number=Plur|NumType=Card', 'ADP']);
  expect(named(features, 'NUM|Number=Plur|NumType=Card')).toEqual([
    'class=NUM',
    'Number=Plur',
    'NumType=Card',
  ]);
  expect(named(tagsetFor(['PREP|+', 'N:x']), 'N:x')).toEqual(['class=N:x']);
});

test('and goes together again', () => {
  for (const tags of [everyTag(NKJP), ['NUM|Number=Plur|NumType=Card', 'X'], ['N', 'PREP|+']]) {
    const tagset = tagsetFor(tags);
    expect(tags.map((tag) => tagset.format(tagset.parse(tag)))).toEqual(tags);
  }
});

test.each([
  ['noun:sg', 'there is no class "noun"'],
  ['subst:sg:nom', 'subst needs gnd (m1, m2, m3, f, n)'],
  ['subst:nom:sg:f', 'subst needs nmb (sg, pl), not "nom"'],
  ['adv:pos:sg', 'adv does not take "sg" there'],
])('%s is outside NKJP', (tag, problem) => expect(NKJP.problemWith(tag)).toBe(problem));

test.each([
  ['nmb sg pl', 'x:1: this is not a tagset definition'],
  ['[ATTR]\nnmb', 'x:2: the attribute "nmb" has no values'],
  ['[ATTR]\nnmb sg\n[POS]\nn [cas]', 'x:4: there is no attribute "cas"'],
  ['[POS]\nn\nn', 'x:3: "n" is defined twice'],
  ['[ATTR]\nnmb sg', 'no classes are defined'],
])('a faulty definition is named (%#)', (text, message) =>
  expect(() => parseTagset(text, 'x')).toThrow(message),
);

describe('a tag outside the tagset', () => {
  const sentences = ['kot/kot/subst:sg:nom:m2 i/i/conj', 'i/i/conj psy/pies/subst:du:nom:m2'].map(sentenceOf);

  test.each(['wordtag', 'wordtag-lines', 'tsv', 'conllu', 'xces', 'ccl', 'plain'])(
    'is named with its line in %s',
    async (format) => {
      const text = written(sentences, format);
      const line = text.split('\n').findIndex((row) => row.includes(':du:')) + 1;
      await expect(readCorpus([file(text)])).rejects.toThrow(
        `:${line}: the tag "subst:du:nom:m2" is outside the tagset nkjp`,
      );
    },
  );

  test('passes under a definition that has it, or none', async () => {
    const path = file(written(sentences, 'tsv'));
    const tagset = file(
      '\ufeff[ATTR]\r\nn = sg du # dual\r\nc = nom\r\ng = m2\r\n[RULE]\r\nsubst = n c [g]\r\nconj =\r\n',
    );
    expect((await readCorpus([path], { tagset })).tagset.attributes).toHaveLength(4);
    expect((await readCorpus([path], { tagset: 'none' })).tagset.attributes).toHaveLength(1);
  });
});

test.skipIf(!hasData)("the built-in tagset has the tags of Corpus2's definition of NKJP", async () => {
  const [corpus, tagset] = ['nkjp1m-1.2-xces.xml', 'nkjp.tagset'].map((name) =>
    dataPath(`tagged/polish-formats/${name}`),
  );
  expect(everyTag((await readCorpus([corpus], { tagset })).tagset).sort()).toEqual(everyTag(NKJP).sort());
});
