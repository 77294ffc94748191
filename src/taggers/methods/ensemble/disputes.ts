// The tokens on which members disagree, with each proposed tag described by hashed features for a selector.
// Stored selectors have weights for these hashes, so they never change. None depends on how tags are numbered.
import { hashText, mix } from '../../../kernels/feature-hash.ts';
import type { Ballots, Opinion } from './ballots.ts';

export interface Disputes {
  tokens: number[];
  /** Where each dispute's proposals start, and the last one's end. */
  proposalStarts: number[];
  proposals: number[];
  /** The same for each proposal's features. */
  featureStarts: number[];
  features: number[];
  values: number[];
}

const FEATURE = { backers: 1, backer: 2, odds: 3, oddsStep: 4, contrast: 5, word: 6 };
const MAX_LOG_ODDS = 6;

const logOdds = (probability: number): number =>
  Math.max(-MAX_LOG_ODDS, Math.min(MAX_LOG_ODDS, Math.log(probability / Math.max(0, 1 - probability))));

/** The distinct tags given to a token, the one with the most confidence behind it first. */
function proposalsAt(opinions: Opinion[], token: number): number[] {
  const support = new Map<number, number>();
  for (const { choices, confidences } of opinions)
    support.set(choices[token], (support.get(choices[token]) ?? 0) + confidences[token]);
  return [...support].sort((a, b) => b[1] - a[1]).map(([tag]) => tag);
}

/** A hash of what one tag has and another lacks, such as `acc` where the other has `nom`. */
const distinction = (parts: number[], others: number[]): number =>
  parts.reduce((hash, part) => (others.includes(part) ? hash : mix(hash, part)), 0);

/** Returns the function that lists the disputes in ballots over these tags. */
export function disputeFinder(tags: readonly string[]): (ballots: Ballots) => Disputes {
  const parts = tags.map((tag) => tag.split(/[:|]/).map(hashText));
  return ({ forms, opinions }) => {
    const found: Disputes = {
      tokens: [],
      proposalStarts: [0],
      proposals: [],
      featureStarts: [0],
      features: [],
      values: [],
    };
    const add = (kind: number, first: number, second = 0, value = 1): void => {
      found.features.push(mix(mix(kind, first), second));
      found.values.push(value);
    };

    function describe(token: number, word: number, tag: number, rival: number): void {
      const own = distinction(parts[tag], parts[rival]);
      const contrast = mix(mix(own, 1), distinction(parts[rival], parts[tag]));
      let backers = 0;
      for (const [member, { choices, confidences }] of opinions.entries()) {
        if (choices[token] !== tag) continue;
        const odds = logOdds(confidences[token]);
        backers |= 1 << member;
        add(FEATURE.backer, member);
        add(FEATURE.odds, member, 0, odds / 2);
        add(FEATURE.oddsStep, member, Math.round(odds));
        add(FEATURE.contrast, member, contrast);
      }
      add(FEATURE.backers, backers);
      add(FEATURE.word, word, own);
      found.featureStarts.push(found.features.length);
    }

    for (const [token, form] of forms.flat().entries()) {
      if (opinions.every(({ choices }) => choices[token] === opinions[0].choices[token])) continue;
      const proposed = proposalsAt(opinions, token);
      const word = hashText(form.toLowerCase());
      // The favourite is the rival of all others.
      for (const [place, tag] of proposed.entries())
        describe(token, word, tag, proposed[place === 0 ? 1 : 0]);
      found.tokens.push(token);
      found.proposalStarts.push(found.proposals.push(...proposed));
    }
    return found;
  };
}
