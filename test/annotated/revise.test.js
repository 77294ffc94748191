import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { corpusRevise } from '../../src/index.ts';
import { halvec } from '../support/cli.js';
import { hasData } from '../support/data.js';
import { reproduction } from '../support/revision.js';
import { scratchFolder } from '../support/scratch.js';

const { file, path } = scratchFolder();
const byToken = (text) => file(text.replaceAll(' ', '\n'));

async function revise(input, options) {
  let text = '';
  const output = (piece) => {
    text += piece;
  };
  return {
    ...(await corpusRevise({ inputs: [input], output, ...options })),
    lines: text.split('\n').slice(0, -1),
  };
}

test.each([
  ['Em_PREP|+ a_ART praia_N ._.', 'Na_PREP+ART praia_N ._PU'],
  ['A_PREP|+ AQUELA_PROADJ HORA_N', 'ÀQUELA_PREP+PROADJ HORA_N'],
  ['além_PREP|+ de_PREP|+ isso_PROSUB', 'além_PREP disso_PREP+PROSUB'],
  ['antes_PREP de_PREP o_ART sol_N sair_V', 'antes_PREP de_PREP o_ART sol_N sair_V'],
  ['de_PREP|+ repente_N com_PREP|+ mim_PROPESS', 'de_PREP repente_N comigo_PREP+PROPESS'],
  ['vender_V|+ la_PROPESS dia_N 3_N|AP', 'vender-_V la_PROPESS dia_N 3_N'],
  ['R$_CUR 5_NUM $_$ (_( 2_NUM $%_N )_)', 'R$_CUR 5_NUM (_PU 2_NUM %_N )_PU'],
])('%s', async (original, revised) => {
  expect((await revise(byToken(original))).lines).toEqual([revised]);
});

describe('sentences', () => {
  test('are found by punctuation and after a headline', async () => {
    const text =
      'Chuva_N forte_ADJ O_ART Sr._N Lima_NPROP saiu_V ._. "_" Volta_V ?_? "_" ,_, perguntei_V ._. Tem_V 8_NUM Mbytes_N';
    const { lines } = await revise(byToken(text));
    expect(lines.map((line) => line.replace(/_\S+/g, ''))).toEqual([
      'Chuva forte',
      'O Sr. Lima saiu .',
      '" Volta ? " , perguntei .',
      'Tem 8 Mbytes',
    ]);
  });

  test('follow the marks where a file has them', async () => {
    const { lines } = await revise(byToken('<s> Sim_ADV ._. Vou_V ._. </s> <s> chuva_N </s>'));
    expect(lines).toEqual(['Sim_ADV ._PU Vou_V ._PU', 'chuva_N']);
  });
});

test('each removed sentence is listed with its rule and line', async () => {
  const cases = [
    ['Avança_V em_PREP|+ o_ART ._.', 'unfinished-ending'],
    ['O_ART saiu_V ._.', 'article-before-verb'],
    ['A_PREP|+ o_ART sair_V ,_, leu_V o_ART "_" Diário_NPROP "_" !_! !_!'],
    ['O_ART de_PREP casa_N ._.', 'article-without-noun'],
    ['Saiu_V ,_, ._.', 'comma-before-stop'],
    ['Saiu_V ,_, ,_, voltou_V', 'doubled-punctuation'],
    ['Falou_V de_PREP|+ isso_PROSUB ._.'],
    ['Falou_V de_PREP|+ isso_PROSUB ._.', 'repeated'],
  ];
  const { removed, sentences } = await revise(file(cases.map(([line]) => line).join('\n')));
  expect(removed.map(({ line, rule }) => [line, rule])).toEqual(
    cases.flatMap(([, rule], index) => (rule ? [[index + 1, rule]] : [])),
  );
  expect([sentences, removed[0].text]).toEqual([2, 'Avança no .']);
});

test('foreign characters and unknown tags are reported, and mended from a file', async () => {
  const input = byToken('Eles_PROPESS säo_V de_PREP Faro_NPRO ös_N dois_NUM');
  const { stdout } = halvec(['corpus', 'revise', input, '-o', path()]);
  expect(stdout).toContain(`${input}:2: foreign character: säo\n`);
  expect(stdout).toContain(`${input}:4: unknown tag: NPRO\n`);
  const corrections = file('\ufeff# mends\r\nsäo\tsão\r\n\r\n_NPRO _NPROP\r\nös_N\tos_ART\r\n');
  expect(await revise(input, { corrections })).toMatchObject({
    lines: ['Eles_PROPESS são_V de_PREP Faro_NPROP os_ART dois_NUM'],
    foreignWords: [],
    unknownTags: [],
    unusedCorrections: [],
  });
  const swapped = halvec(['corpus', 'revise', input, '--corrections', file('são\tsäo\n'), '-o', path()]);
  expect(swapped.stdout).toContain('correction matched nothing: são\n');
  await expect(revise(input, { corrections: file('a b\nsäo\n') })).rejects.toThrow(
    /:2: "säo" is no correction/,
  );
  await expect(revise(input, { corrections, output: corrections })).rejects.toThrow(/one of the inputs/);
  expect(readFileSync(corrections, 'utf8')).toContain('mends');
});

test.skipIf(!hasData)('the 2013 corpus is reproduced from the original', { timeout: 120_000 }, async () => {
  const { sentences, runs } = await reproduction();
  expect(sentences).toBeGreaterThan(0.85);
  expect(runs).toBeGreaterThan(0.99);
});
