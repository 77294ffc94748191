import type { WordedRule } from '../../api/rules.ts';

/** A rule a line, after the number of training tokens that it gained. */
export const formatRules = (rules: WordedRule[]): string =>
  rules
    .map(
      ({ attribute, to, conditions, gain }) =>
        `${String(gain).padStart(6)}  ${attribute} -> ${to} if ${conditions.join(' and ')}`,
    )
    .join('\n');
