import { type Cell, cellsOf, type Template } from '../../features/table/columns.ts';
import { bitOf, ROLES, type Tier } from '../../features/tiers.ts';
import type { CandidateCorpus } from '../../training/candidate-corpus.ts';
import type { Rule } from './pass.ts';

/** A transformation rule as people read it. */
export interface WordedRule {
  /** The attribute that it changes, or `class`, and the value that it gives. */
  attribute: string;
  to: string;
  /** Such as `key[-1] = "do"`. */
  conditions: string[];
  /** The training tokens that it mended, less those it spoiled. */
  gain: number;
}

export const storeRules = (rules: WordedRule[]): Uint8Array =>
  new TextEncoder().encode(JSON.stringify(rules));

const NONE = 'none';
const nameIn = ({ values }: Tier, value: number): string => values[value] || NONE;
const setIn = (tier: Tier, set: number): string =>
  `{${[...tier.values.keys()]
    .filter((value) => set & bitOf(value))
    .map((value) => nameIn(tier, value))
    .join(' ')}}`;

export function ruleWording(
  corpus: CandidateCorpus,
): (rule: Rule & { gain: number }, template: Template, tier: Tier) => WordedRule {
  const { tags, roles } = corpus.tiers;
  const texts = corpus.texts();
  const word = ({ column }: Cell, value: number, tier: Tier): string => {
    const role = ROLES.find((role) => column.startsWith(role));
    const owner = (role && roles[role]) || tier;
    if (column === 'value' || column === role) return nameIn(owner, value);
    if (role || column === 'values' || column.startsWith('agrees')) return setIn(owner, value);
    if (/odds|frequency|Fit|rival/.test(column)) return String(value);
    if (/tag$/i.test(column)) return tags[value] ?? NONE;
    return JSON.stringify(texts.get(value)) ?? NONE;
  };
  return ({ to, cells, gain }, template, tier) => ({
    attribute: tier.name,
    to: nameIn(tier, to),
    conditions: cellsOf(template).map((cell, at) => {
      const place = cell.offset === 0 ? '' : `[${cell.offset > 0 ? '+' : ''}${cell.offset}]`;
      return `${cell.column}${place} = ${word(cell, cells[at], tier)}`;
    }),
    gain,
  });
}
