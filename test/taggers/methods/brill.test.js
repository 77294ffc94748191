import { expect, test } from 'vitest';
import { cellsOf } from '../../../src/taggers/features/table/columns.ts';
import { learnRules } from '../../../src/taggers/methods/brill/learner.ts';
import { Pass, packRules, unpackRules } from '../../../src/taggers/methods/brill/pass.ts';
import { noisySheet } from './inflected-language.js';

const TEMPLATES = ['value value-1', 'value+1 class', 'key-1', 'value-2 value+3', 'suffix3 value-1 value+1'];

test.each([2, 6])(
  'each rule is the best that a count from scratch finds, down to a gain of %i',
  async (threshold) => {
    const { table, gold: tags } = noisySheet(300, 8);
    const tier = table.tiers.roles.case;
    const open = table.focus(tier);
    const gold = tags.map((tag) => tier.ofTag[tag]);
    const values = table.column('value').slice();
    const pass = new Pass(table, tier, TEMPLATES);
    pass.start(open);
    const rules = await learnRules({ tier, gold, pause() {} }, pass, TEMPLATES, threshold);

    const readers = TEMPLATES.map((template) =>
      cellsOf(template).map(({ column, offset }) => ({
        offset,
        cells: column === 'value' ? values : table.column(column),
      })),
    );
    function scoreAll() {
      const scores = new Map();
      for (const row of open) {
        const candidates = table.tags.slice(table.firsts[row], table.firsts[row] + table.counts[row]);
        for (const to of new Set(candidates.map((tag) => tier.ofTag[tag]))) {
          for (const [template, reader] of readers.entries()) {
            const key = [template, to, ...reader.map(({ cells, offset }) => cells[row + offset])].join();
            const score = scores.get(key) ?? scores.set(key, { gain: 0, rows: [] }).get(key);
            score.gain += Number(to === gold[row]) - Number(values[row] === gold[row]);
            score.rows.push(row);
          }
        }
      }
      return { scores, best: Math.max(...[...scores.values()].map(({ gain }) => gain)) };
    }

    expect(rules.length).toBeGreaterThan(5);
    for (const { template, to, cells, gain } of rules) {
      const { scores, best } = scoreAll();
      const plain = scores.get([template, to, ...cells].join());
      expect([gain, plain.gain]).toEqual([best, best]);
      expect(gain).toBeGreaterThanOrEqual(threshold);
      for (const row of plain.rows) values[row] = to;
    }
    expect(scoreAll().best).toBeLessThan(threshold);
    expect(pass.values).toEqual(values);
    expect(rules).toMatchObject(unpackRules(packRules(rules)));
  },
);
