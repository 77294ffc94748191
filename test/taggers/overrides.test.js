import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadTagger as loadInBrowser } from '../../src/browser.ts';
import { createClient, ensemble, loadTagger, tag, train } from '../../src/index.ts';
import { METHODS } from '../../src/taggers/methods/names.ts';
import { servers } from '../server/support.js';
import { scratchFolder } from '../support/scratch.js';
import { PORTUGUESE, treebank } from '../support/treebank.js';

const { file, path } = scratchFolder();
const start = servers();
const model = path('maxent');
const overrides = file(
  'vc\tvocê\tPRON\nBanco do Brasil\t_\tPROPN\nYahoo!\tYahoo!\tPROPN\nvitamina C\tvitamina C\tNOUN\nC++\tPROPN\nnos\tnós\tPRON\n',
);
/** Only the word before tells what `canto` is. */
const CANTO = `
  ele/PRON canto/VERB ./PUNCT
  ela/PRON canto/VERB ./PUNCT
  ela/PRON canto/VERB ./PUNCT
  o/DET canto/NOUN ./PUNCT
  um/DET canto/NOUN ./PUNCT`;
const shown = (sentences) =>
  sentences.map(({ tokens }) => tokens.map(({ form, tag }) => `${form}/${tag}`).join(' '));
const formsOf = (sentences) => sentences.map(({ tokens }) => tokens.map(({ form }) => form).join('|'));

beforeAll(async () => {
  await train({
    inputs: [file(treebank(PORTUGUESE).repeat(30))],
    output: model,
    method: 'maxent',
    epochs: 10,
    threads: 1,
  });
  const inputs = [file(treebank(CANTO).repeat(40))];
  for (const method of METHODS) await train({ inputs, output: path(`canto-${method}`), method, threads: 1 });
  await ensemble({ models: [path('canto-maxent'), path('canto-brill')], output: path('canto-ensemble') });
});

test.each([...METHODS, 'ensemble'])('%s is bound, and tags the neighbours in that light', async (method) => {
  const overrides = [
    { form: 'o', tag: 'PRON' },
    { form: 'ele', lemma: 'o', tag: 'DET' },
  ];
  const sentences = (await loadTagger(path(`canto-${method}`), { overrides })).tag(
    'o canto .\n\nele canto .',
  );
  expect(shown(sentences)).toEqual(['o/PRON canto/VERB ./PUNCT', 'ele/DET canto/NOUN ./PUNCT']);
  expect(sentences[1].tokens[0]).toMatchObject({ lemma: 'o', confidence: 1 });
});

describe('a form', () => {
  test.each([
    ['Gosto do Banco do  Brasil.', ['Gosto|de|o|Banco do Brasil|.']],
    ['O BANCO DO BRASIL e o banco do Brasil', ['O|BANCO DO BRASIL|e|o|banco|de|o|Brasil']],
    ['Vi o Yahoo! Ela não', ['Vi|o|Yahoo!|Ela|não']],
    ['Vitamina C. Ela fala C++, sim', ['Vitamina C|.', 'Ela|fala|C++|,|sim']],
    ['Ela pensa nos rios', ['Ela|pensa|nos|rios']],
    ['a vitamina\n\nC', ['a|vitamina', 'C']],
  ])('is kept whole in %j', async (text, forms) =>
    expect(formsOf((await loadTagger(model, { overrides })).tag(text))).toEqual(forms),
  );

  test('has the offsets of all its words', async () => {
    const [{ tokens }] = (await loadTagger(model, { overrides })).tag('A vitamina  C.');
    expect(tokens.slice(1)).toMatchObject([
      { start: 2, end: 13, noSpaceAfter: true },
      { start: 13, end: 14 },
    ]);
  });

  test('binds each of its ready tokens', async () => {
    const tagger = await loadTagger(model, { overrides });
    expect(shown(tagger.tagTokens([['Banco', 'de', 'o', 'Brasil'], ['VC']]))).toEqual([
      'Banco/PROPN de/PROPN o/PROPN Brasil/PROPN',
      'VC/PRON',
    ]);
  });

  test('with capitals goes before the same without', async () => {
    const tagger = await loadTagger(model, { overrides: file('rio\tVERB\nRio\tPROPN') });
    expect(shown(tagger.tag('rio Rio RIO'))).toEqual(['rio/VERB Rio/PROPN RIO/PROPN']);
  });
});

test('every thread of tag has them, and so have the server and the browser', async () => {
  const pieces = [];
  const inputs = [file(`Vc fala.${' '.repeat(2 ** 14)}\n`.repeat(80))];
  await tag({ model, inputs, output: (piece) => pieces.push(piece), overrides, threads: 2, to: 'conllu' });
  expect(pieces.join('').match(/\tVc\tvocê\tPRON\t/g)).toHaveLength(80);
  const served = await createClient((await start({ model, overrides })).url).tag({ text: 'vc' });
  const inBrowser = await loadInBrowser(readFileSync(model), {
    overrides: [{ form: 'vc', lemma: 'você', tag: 'PRON' }],
  });
  for (const [{ tokens }] of [served.sentences, inBrowser.tag('vc')])
    expect(tokens).toMatchObject([{ lemma: 'você', tag: 'PRON' }]);
});

test('the file may be as a spreadsheet saves it', async () => {
  const saved = file(
    '\ufeffforma;lema;tag\r\n# gíria\r\n;;\r\n"vc";"voce\u0302";"pron"\r\n#tbt;;INTJ;nota\r\n',
  );
  const [{ tokens }] = (await loadTagger(model, { overrides: saved })).tag('vc #tbt');
  expect(tokens).toMatchObject([{ lemma: 'você', tag: 'PRON' }, { tag: 'INTJ' }]);
});

test.each([
  ['vc\tvocê\tPROPESS', /:2: the model has no tag "PROPESS"\. .* one of these tags: .*PRON/],
  ['São Paulo PROPN', /:2: "São Paulo PROPN" is no override\. .* with tabs between/],
  ['a\ta\tADP', /:2: "a" has another tag or lemma on line 1/],
])('the line %j is named', async (line, message) => {
  const overrides = file(`a\ta\tDET\n${line}\n`);
  await expect(loadTagger(model, { overrides })).rejects.toThrow(message);
  await expect(start({ model, overrides })).rejects.toThrow(message);
});
