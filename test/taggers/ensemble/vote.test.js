import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { textOf } from '../../../src/annotated/sentence.ts';
import { score, vote } from '../../../src/index.ts';
import { mergeTaggings } from '../../../src/taggers/methods/ensemble/merge.ts';
import { voteOn } from '../../../src/taggers/methods/ensemble/voting.ts';
import { halvec } from '../../support/cli.js';
import { dataPath, hasData } from '../../support/data.js';
import { scratchFolder } from '../../support/scratch.js';
import '../../support/seed.js';
import { treebank } from '../../support/treebank.js';

const { file, path } = scratchFolder();

async function voteAmong(texts, options) {
  let written = '';
  const output = (text) => {
    written += text;
  };
  await vote({ inputs: texts.map((text) => file(text)), output, ...options });
  return written.trim();
}

describe('a vote', () => {
  const three = ['a_X b_X c_X', 'a_Y b_Y c_X', 'a_Y b_Z c_Z'];

  test('goes to the majority, and a tie to the first', async () => {
    expect(await voteAmong(three)).toBe('a_Y b_X c_X');
  });

  test('writes XML to a .xml name', async () => {
    await vote({ inputs: three.map((text) => file(text)), output: path('voted.xml') });
    expect(readFileSync(path('voted.xml'), 'utf8')).toContain('<orth>a</orth>');
  });

  test('adds up weights', async () => {
    expect(await voteAmong(three, { weights: [0.9, 0.91, 0.92] })).toBe('a_Y b_Z c_X');
    expect(await voteAmong(three, { weights: [3, 1, 1] })).toBe('a_X b_X c_X');
    expect(await voteAmong(three, { weights: [0.3, 0.1, 0.2] })).toBe('a_X b_X c_X');
  });

  test("gives as confidence the weighted mean of its backers' own", () => {
    const opinions = [
      [7, 0.5],
      [8, 1],
      [7, 0.75],
    ].map(([tag, odds]) => ({ choices: [tag], confidences: [odds] }));
    const { choices, confidences } = voteOn(opinions, [2, 1, 1]);
    expect([...choices, ...confidences]).toEqual([7, (2 * 0.5 + 0.75) / 4]);
  });

  test('settles the cuts first, and then hears all who have a token', async () => {
    expect(await voteAmong(['miałem_N rację_N', 'miał_V em_A rację_X', 'miał_W em_A rację_X'])).toBe(
      'miał_V em_A rację_X',
    );
    expect(await voteAmong(['a_X b_X c_X', 'a_Y bc_Y', 'a_Y b_Z c_Z', 'abc_W'])).toBe('a_Y b_X c_X');
    expect(await voteAmong(['a_X b_X\nc_X', 'a_X\nb_X c_X', 'a_X\nb_X\nc_X'], { from: 'wordtag' })).toBe(
      'a_X\nb_X\nc_X',
    );
    expect(await voteAmong(['a_X _PU b_X', 'a_Y b_Y', 'a_Y _PU b_Y'])).toBe('a_Y _PU b_Y');
  });

  test("keeps multiword tokens, CoNLL-U's other lines, and the winner's lemma", async () => {
    const split = (tag) => `# sent_id = s7\n${treebank(`Nos=Em/ADP+os/${tag} rios/NOUN`)}`;
    const lemmatised = split('DET').replace('os\t_\tDET', 'os\to\tDET');
    const voted = await voteAmong([split('PRON'), treebank('Nos/PRON rios/NOUN'), lemmatised, split('DET')]);
    expect(voted).toBe(lemmatised.trim());
  });

  test('takes the spacing from a file that has it', async () => {
    const others = 'miał_V em_A rację_N ._P';
    const voted = await voteAmong([treebank('miałem/N rację/N <./P'), others, others]);
    expect(voted).toContain('# text = miałem rację.\n1\tmiał\t');
  });

  test('spells the same text however it was cut, and follows a majority', () => {
    const cutting = fc.array(fc.tuple(fc.integer({ min: 0, max: 3 }), fc.constantFrom('X', 'Y')), {
      minLength: 12,
      maxLength: 12,
    });
    function sentencesOf(marks) {
      const sentences = [];
      for (const [at, [mark, tag]] of marks.entries()) {
        if (at === 0 || mark === 3) sentences.push({ tokens: [] });
        const { tokens } = sentences.at(-1);
        if (at === 0 || mark > 1) tokens.push({ form: '', tag, noSpaceAfter: true });
        tokens.at(-1).form += 'abcdefghijkl'[at];
      }
      return sentences;
    }
    const merged = (...all) =>
      mergeTaggings(
        all.map((marks) => ({ name: '', sentences: sentencesOf(marks) })),
        [1, 1, 1],
      );
    fc.assert(
      fc.property(cutting, cutting, cutting, (first, second, third) => {
        expect(merged(first, second, third).map(textOf).join('')).toBe('abcdefghijkl');
        expect(merged(first, second, second)).toEqual(sentencesOf(second));
      }),
    );
  });

  test('refuses another text at its first difference, missing weights, and an input as output', () => {
    const [first, second] = [file('a_X b_X\nmar_X\n', 'first.txt'), file('a_X b_X\nmal_X\n', 'second.txt')];
    const refusal = (...args) => halvec(['vote', first, ...args]);
    expect(refusal(second)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/second.txt:2: .*first.txt, which has "mar" where this has "mal"/),
    });
    expect(refusal(first, '--strategy', 'weighted').stderr).toContain('needs --weights: 2 numbers');
    expect(refusal(first, '--weights', '1,x').status).toBe(2);
    expect(refusal(first, '-o', first).stderr).toContain('one of the inputs');
  });
});

describe.skipIf(!hasData)('three outside taggers', () => {
  const [gold, ...inputs] = ['gold-task-c.xml', 'krnnt.plain', 'morphodita.ccl.xml', 'wcrft2.ccl.xml'].map(
    (name) => dataPath(`tagged/polish-tagger-outputs/${name}`),
  );

  test('vote across their formats and cuts, and are scored on the opening that has gold', async () => {
    const output = path('voted.plain');
    const { tokens } = await vote({ inputs, output });
    const { systems, comparison } = await score({ gold, systems: [...inputs, output] });
    expect(systems.map((system) => system.tokens)).toEqual([338, 338, 338, 338]);
    expect(Math.abs(tokens - 6344)).toBeLessThan(10);
    expect(systems[3].accuracy).toBeGreaterThan(comparison.random);
    expect(systems[3].accuracy).toBeLessThan(comparison.oracle);
  });
});
