import { expect, test } from 'vitest';
import { build, extract } from '../../../src/index.ts';
import { createStripper } from '../../../src/sources/wikitext/index.ts';
import { halvec } from '../../support/cli.js';
import { scratchFolder } from '../../support/scratch.js';

const scratch = scratchFolder();
const strip = createStripper({ language: 'pt' });

test.each([
  ['Tem {{xyz|3}} torres, no {{ Meu_Século |XV}}.', ['xyz', 'meu século']],
  ["{{a}} é rio. ''{{b}}'', não. Tem {{#expr:1+1}} {{nowrap|e {{c}} }} fozes.", ['a', 'b', '#expr:', 'c']],
  ['Surgiu no {{séc}}.', ['séc']],
  ['{{Info|a=tem {{b}} c}}\nO rio.{{nota}} Corre:\n{{tabela}}\n* Sítio {{x}}\r\n{{rodapé}}', []],
  ['O rio{{sfn|Silva}} corre{{carece de fontes}} muito<ref>no {{a}} mar</ref>.', []],
  ['Tem {{{1}}} e {{a\u001b[2J}} torres.', []],
])('the holes of %j', (wikitext, names) => {
  const found = [];
  strip(wikitext, (name) => found.push(name));
  expect(found).toEqual(names);
});

const page = (text) => scratch.file(text, `${crypto.randomUUID()}.wikitext`);
const inputs = [
  page('Tem {{xyz|3}} torres e {{constructor}} pontes, com {{xyz|4}} arcos.'),
  page('A vila tem {{XYZ|2}} torres e {{abc}} pontes.'),
];

test('the command names the commonest, over all inputs', () => {
  expect(halvec(['extract', ...inputs]).stderr).toContain(
    'templates dropped inside sentences: {{xyz}} 3; {{abc}} 1; {{constructor}} 1\n',
  );
});

test('a space remembers them', async () => {
  const options = { inputs, output: scratch.path(), minCount: 1, threads: 1 };
  const wanted = { xyz: 3, abc: 1, constructor: 1 };
  expect({ ...(await build(options)).droppedTemplates }).toEqual(wanted);
  expect({ ...(await build({ ...options, inputs: [] })).droppedTemplates }).toEqual(wanted);
});

test('only the commonest are kept', async () => {
  const rare = Array.from({ length: 500 }, (_, index) => `Tem {{a${index}}} torres.`);
  const text = `${rare.join('\n')} Tem {{z}} e {{z}} torres.`;
  const { droppedTemplates } = await extract({ inputs: [page(text)], output: () => {} });
  expect(Object.keys(droppedTemplates)).toHaveLength(100);
  expect(droppedTemplates.z).toBe(2);
});
