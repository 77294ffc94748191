import * as z from 'zod/mini';
import { formatCount, formatPercent } from '../../../base/figures.ts';
import { type Method, storedSize, taggerRecord, textSettings } from '../method.ts';
import { STRATEGIES } from '../names.ts';

export const ENSEMBLE = 'ensemble';

const member = z.extend(taggerRecord, {
  text: textSettings,
  /** The member whose analyser it uses. That of member 0 is the model's own. */
  analyser: storedSize,
});

const settings = z.object({
  strategy: z.enum(STRATEGIES),
  members: z.array(member),
  /** Of the vote, with which a selector starts too. */
  weights: z.array(z.number()),
  /** How many held-out tokens the weights or the selector were fitted on, where any were given. */
  fittedTokens: z.optional(z.number()),
});
export type EnsembleSettings = z.infer<typeof settings>;

export const memberPrefix = (member: number): string => `member${member}`;

export const ensemble: Method<EnsembleSettings> = {
  settings,
  options: [],
  open: async (stored, openMember) => (await import('./tagger.ts')).openEnsemble(stored, openMember),
  summary({ strategy, members, weights, fittedTokens }) {
    const fitted = fittedTokens ? `, fitted on ${formatCount(fittedTokens)} held-out tokens` : '';
    const named = members.map(({ method }, place) =>
      strategy === 'simple' ? method : `${method} (${formatPercent(weights[place], 2)})`,
    );
    return [
      ['strategy', strategy + fitted],
      ['members', named.join(', ')],
    ];
  },
};
