import { expect, test } from 'vitest';
import { learnRules } from '../../../src/taggers/brill/learner.ts';
import { Pass, packRules, unpackRules } from '../../../src/taggers/brill/pass.ts';
import { cellsOf } from '../../../src/taggers/candidates/columns.ts';
import { noisySheet } from './inflected-language.js';

const TEMPLATES = ['value value-1', 'value+1 class', 'key-1', 'value-2 value+3', 'suffix3 value-1 value+1'];

test.each([2, 6])(
  'each rule is the best that a count from scratch finds, down to a gain of %i',
  async (threshold) => {
    const { sheet, gold: tags } = noisySheet(300, 8);
    const tier = sheet.tiers.roles.case;
    const open = sheet.focus(tier);
    const gold = tags.map((tag) => tier.ofTag[tag]);
    const values = sheet.column('value').slice();
    const pass = new Pass(sheet, tier, TEMPLATES);
    pass.start(open);
    const rules = await learnRules({ tier, gold, pause() {} }, pass, TEMPLATES, threshold);

    const readers = TEMPLATES.map((template) =>
      cellsOf(template).map(({ column, offset }) => ({
        offset,
        cells: column === 'value' ? values : sheet.column(column),
      })),
    );
    function scoreAll() {
      const scores = new Map();
      for (const row of open) {
        const candidates = sheet.tags.slice(sheet.firsts[row], sheet.firsts[row] + sheet.counts[row]);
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
