// What a tagger may never answer: an illegal sequence of entity tags, or a tag that a list of terms rules out.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mayFollow } from '../../../src/annotated/entities.ts';
import { formatModel } from '../../../src/cli/taggers/train.ts';
import { loadTagger, train } from '../../../src/index.ts';
import { randomStream } from '../../../src/kernels/random.ts';
import { METHODS } from '../../../src/taggers/methods/names.ts';
import { openModel } from '../../../src/taggers/model/model.ts';
import { scratchFolder } from '../../support/scratch.js';
import { asWordTag, toySentences } from '../toy-language.js';

const { file, path } = scratchFolder();

test.each([
  ['BIO', 'o_O Rui_B-PER Sá_I-PER viu_O Nova_B-LOC Lima_I-LOC e_O Ana_B-PER'],
  ['IOB1', 'o_O Rui_I-PER Sá_I-PER Ana_B-PER viu_O Nova_I-LOC Lima_I-LOC'],
  ['BIOES', 'o_O Rui_B-PER de_I-PER Sá_E-PER viu_O Lima_S-LOC'],
])('under %s, words in any order get a legal sequence', async (scheme, line) => {
  const output = path();
  const { heldOut } = await train({ inputs: [file(`${line}\n`.repeat(1000))], output, epochs: 1 });
  expect(heldOut.entityF1).toBe(1);
  const model = await openModel(readFileSync(output), output);
  expect(model.meta.scheme).toBe(scheme);
  const [words, random] = [line.replace(/_\S+/g, '').split(' '), randomStream(1)];
  const sentences = Array.from({ length: 200 }, () =>
    words.map(() => words[Math.floor(random() * words.length)]),
  );
  for (const { tags } of model.tag(sentences))
    expect(tags.filter((tag, place) => !mayFollow(tags[place - 1], tag, scheme))).toEqual([]);
});

test.each(METHODS)('under %s, a list of terms binds their tags and lemmas', async (method) => {
  const output = path();
  const lexicon = file('vc\tvocê\tART\nbugvuz\tbug\tN\n');
  await train({
    inputs: [file(asWordTag(toySentences(300)))],
    output,
    lexicon,
    method,
    threads: 1,
    ...(method === 'neural' && { epochs: 3 }),
  });
  const [{ tokens }] = (await loadTagger(output)).tagTokens([['a', 'bugvuz', 'vc', '"']]);
  expect(tokens.slice(1, 3)).toMatchObject([
    { tag: 'N', lemma: 'bug' },
    { tag: 'ART', lemma: 'você' },
  ]);
});

test('the summary names the terms that can have no effect', async () => {
  const summaryOf = async (terms) => {
    const [inputs, lexicon] = [
      [file(asWordTag(toySentences(300)))],
      file(`vc\tvocê\tART\nbugvuz\tbug\tN\n${terms}`),
    ];
    return formatModel(await train({ inputs, output: path(), lexicon, method: 'memory' }));
  };
  expect(await summaryOf('')).not.toContain('not used');
  expect(await summaryOf('blz\tbeleza\tINTJ\nhabeas corpus\thabeas corpus\tN\n')).toMatch(
    /corpus lacks: INTJ\nnot used +terms of several words; give those to tag --overrides/,
  );
});
