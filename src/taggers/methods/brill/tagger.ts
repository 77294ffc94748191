import { tierTagger } from '../../decoding/table-tagger.ts';
import { templatesAt } from '../../features/table/columns.ts';
import { MAX_DOUBT } from '../../features/table/token-table.ts';
import type { StoredTagger, Tagger } from '../../tagger.ts';
import type { BrillSettings } from './method.ts';
import { Pass, unpackRules } from './pass.ts';

/** How a row came by its value: through a rule, or as the likeliest at certain odds. */
export const outcomeOf = (lastRule: number, odds: number): number =>
  lastRule < 0 ? odds : MAX_DOUBT + 1 + lastRule;

export function openBrillTagger(stored: StoredTagger<BrillSettings>): Tagger {
  return tierTagger(stored, (table, place, array) => {
    const pass = new Pass(table, table.tiers.list[place], templatesAt(stored.settings, place));
    const rules = unpackRules(array('rules', 'i32'));
    const precisions = array('precisions', 'f32');
    const odds = table.column('odds');
    return (open, confidences) => {
      pass.start(open);
      for (let index = 0; index < rules.length; index++) {
        for (const row of pass.matches(rules[index])) pass.change(row, rules[index].to, index);
      }
      for (const row of open) {
        confidences[row] *= precisions[outcomeOf(pass.lastRules[row], odds[row])];
        table.narrow(row, pass.values[row]);
      }
    };
  });
}
