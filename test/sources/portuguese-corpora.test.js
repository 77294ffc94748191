import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { jsonLines, parseLines, read } from './writers.js';

const { file } = scratchFolder();
const documentsOf = async (path, options) => parseLines((await read(path, { to: 'jsonl', ...options })).text);
const aLineEach = (text) => `${text.replace(/ (?![^<]*>)/g, '\n')}\n`;

test('CETEMPúblico gives its text, in the encoding that is named', async () => {
  const written = aLineEach(
    '<ext n=1 sec=pol sem=92b> <t> Maré alta </t> <p> <s> Vai à praia . </s> <s tipo=frag> <mwe pos=ADV> Em breve </mwe> </s> </p> ' +
      '<a> Inês </a> </ext> <ext n=2 sec=nd sem=93a> <p> <s> <marca num=1> É só . </s> </p> </ext>',
  );
  const path = file(Buffer.from(written, 'latin1'));
  await expect(read(path)).rejects.toThrow(/:3: this is not UTF-8.*`encoding`/);
  expect(await documentsOf(path, { encoding: 'latin1' })).toEqual([
    { id: '1', title: null, text: 'Maré alta\nVai à praia . Em breve\nInês' },
    { id: '2', title: null, text: 'É só .' },
  ]);
  expect((await read(path, { encoding: 'latin1', limit: 1 })).documents).toBe(1);
});

test('CETENFolha gives its text', async () => {
  const written = `<ext id=7 cad="Brasil" sec="pol" sem="94a">
<s> <t> Chuva à vista </t> </s>
<s> <a> DA REDAÇÃO </a> </s>
<p>
<s> Choveu, e 3 < 4 lá </s>
<s frag> «Até já» . </s>
</p>
</ext>`;
  expect(await documentsOf(file(written))).toEqual([
    { id: '7', title: null, text: 'Chuva à vista\nDA REDAÇÃO\nChoveu, e 3 < 4 lá «Até já» .' },
  ]);
});

test.each([
  ['<doc id="9">\n<p>\n<s>\nSim\tADV\tsim\n<g/>\n,\tPU\t,\n<3\tX\t<3\n<\n</s>\n</p>\n</doc>\n', 'any'],
  ['<doc id="9" url="u">\n<p>\nSim\tADV\n<g/>\n,\tPU\n<3\tX\n<\n</p>\n</doc>\n', 'no-sentences'],
  ['<p>\n<s>\nSim\n<g/>\n,\n<3\n<\n</s>\n</p>\n', 'no-documents'],
  ['<s>\nSim\n<g/>\n,\n<3\n<\n</s>\n', 'bare.vert'],
])('another vertical file gives its first column (%#)', async (written, name) => {
  expect((await read(file(written, name))).text).toBe('Sim, <3 <\n\n');
});

const PARAGRAPHS = [['Um.', 'Dois.'], ['Três.']];

function nestedParquet() {
  const list = (name) => [
    { name, repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
  ];
  const schema = [
    { name: 'root', num_children: 1 },
    { name: 'text', repetition_type: 'OPTIONAL', num_children: 1 },
    ...list('paragraphs'),
    ...list('element'),
    { name: 'element', repetition_type: 'OPTIONAL', type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  ];
  return Buffer.from(
    parquetWriteBuffer({ schema, columnData: [{ name: 'text', data: [{ paragraphs: PARAGRAPHS }] }] }),
  );
}

test.each([
  ['JSON Lines', () => jsonLines([{ text: { paragraphs: PARAGRAPHS } }])],
  ['Parquet', nestedParquet],
])('lists of sentences in %s are paragraphs', async (_, write) => {
  for (const textField of [undefined, 'text.paragraphs'])
    expect((await read(file(write()), { textField })).text).toBe('Um. Dois.\nTrês.\n\n');
});
