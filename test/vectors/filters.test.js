import { expect, test } from 'vitest';
import { createClient } from '../../src/index.ts';
import { variantTest } from '../../src/vectors/variants.ts';
import { save, servers } from '../server/support.js';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { randomTable, tableOf, wordsOf } from './support.js';

const scratch = scratchFolder();
const start = servers();

test.each([
  ['reclamação', 'reclamações Reclamar reclamacao reclamaram', 'queixa declamação recusa'],
  ['rei', 'reis', 'rainha lei régulo'],
  ['pão', 'pães', 'queijo mão'],
  ['cantar', 'cantávamos canto', 'contar-lhe dançar'],
  ['farmácia', 'pharmacia', 'drogaria'],
  ['ação', 'acção ações', 'reação'],
  ['mesa', 'meza mezas', 'cama meia'],
  ['ontem', 'hontem', 'anteontem'],
  ['possível', 'possíveis', 'impossível'],
  ['guarda-sol', 'guardasol', 'guarda-chuva'],
  ['książka', 'książkami ksiazka', 'powieść'],
  ['1990', '1990', '1991'],
])('the variants of %s', (word, variants, others) => {
  expect(
    `${variants} ${others}`
      .split(' ')
      .filter(variantTest([word]))
      .join(' '),
  ).toBe(variants);
});

test('leaving rare words out still gives the exact nearest of the rest', () => {
  const frequencies = Float64Array.from({ length: 3000 }, (_, row) => (row * 7) % 100);
  const table = randomTable(3000, 12, 1, { frequencies });
  const wanted = table.neighbors('w1', { k: 3000 }).filter(({ frequency }) => frequency >= 90);
  expect(table.neighbors('w1', { minCount: 90 })).toEqual(wanted.slice(0, 10));
  expect(() => randomTable(5, 2).neighbors('w1', { minCount: 2 })).toThrow('needs frequencies');
});

test('the command and the server show frequencies, warn of a rare word, and filter', async () => {
  const entries = ['queixa', 'queixas', 'lamúria', 'protesto'].map((word, row) => [word, [9, row]]);
  const path = await save(
    tableOf(entries, { frequencies: Float64Array.of(19, 900, 6, 1200) }),
    scratch.path(),
  );
  expect(halvec(['neighbors', path, 'queixa', '--skip-variants', '--min-count', '10']).stdout).toBe(
    'queixa (unsure: queixa was seen only 19 times)\n  protesto  0.949  1,200×\n',
  );
  const client = createClient((await start({ vectors: [path] })).url);
  const [plain, filtered, [many]] = await Promise.all([
    client.neighbors({ word: 'queixa' }),
    client.neighbors({ word: 'queixa', skipVariants: true }),
    client.neighborsOfMany({ queries: ['queixas'], minCount: 20 }),
  ]);
  expect(plain).toMatchObject({
    rare: [{ word: 'queixa', frequency: 19 }],
    neighbors: [{ frequency: 900 }, {}, {}],
  });
  expect(wordsOf(filtered.neighbors)).toEqual(['lamúria', 'protesto']);
  expect(many).toEqual({ neighbors: [expect.objectContaining({ word: 'protesto' })] });
});
