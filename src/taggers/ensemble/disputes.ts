// The tokens on which members disagree, with each proposed tag described by hashed features for a selector.
// Stored selectors hold weights for these hashes, so a feature never changes. None depends on how tags are numbered.
import { hashText, mix } from '../candidates/hashing.ts';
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

const Kind = {
  Backers: 1,
  Odds: 2,
  OddsStep: 3,
  Dissent: 4,
  Contrast: 5,
  MemberContrast: 6,
  Tag: 7,
  Word: 8,
  Neighbour: 9,
  Agreement: 10,
  NearbyOdds: 11,
  NearbyBackers: 12,
  Shape: 13,
  NearbyWord: 14,
} as const;

const NEIGHBOURS = [-2, -1, 1, 2];
const MAX_LOG_ODDS = 6;

const logOdds = (probability: number): number =>
  Math.max(-MAX_LOG_ODDS, Math.min(MAX_LOG_ODDS, Math.log(probability / Math.max(0, 1 - probability))));

const shapeOf = (form: string): number => (/\d/.test(form) ? 2 : Number(form !== form.toLowerCase()));

/** A tag's hash, and those of its class and values. */
const partsOf = (tag: string) => ({ whole: hashText(tag), parts: tag.split(/[:|]/).map(hashText) });

/** The distinct tags given to a token, the one with the most confidence behind it first. */
function proposalsAt(opinions: Opinion[], token: number): number[] {
  const support = new Map<number, number>();
  for (const { choices, confidences } of opinions)
    support.set(choices[token], (support.get(choices[token]) ?? 0) + confidences[token]);
  return [...support].sort((a, b) => b[1] - a[1]).map(([tag]) => tag);
}

/** Returns the function that lists the disputes in ballots over these tags. */
export function disputeFinder(tags: readonly string[]): (ballots: Ballots) => Disputes {
  const hashed = tags.map(partsOf);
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
    const backersOf = (token: number, tag: number): number =>
      opinions.reduce((set, { choices }, member) => (choices[token] === tag ? set | (1 << member) : set), 0);

    function describe(
      sentence: readonly string[],
      index: number,
      token: number,
      tag: number,
      rival: number,
    ): void {
      const { whole, parts } = hashed[tag];
      const backers = backersOf(token, tag);
      const own = parts.filter((part) => !hashed[rival].parts.includes(part));
      const distinction = own.reduce(mix, 0);
      const contrast = hashed[rival].parts
        .filter((part) => !parts.includes(part))
        .reduce(mix, mix(distinction, 1));
      add(Kind.Backers, backers);
      add(Kind.Shape, backers, shapeOf(sentence[index]) + (index === 0 ? 4 : 0));
      add(Kind.Tag, whole);
      add(Kind.Contrast, contrast, parts[0]);
      add(Kind.Word, hashText(sentence[index].toLowerCase()), distinction);
      let leader = -1;
      for (const [member, { choices, confidences }] of opinions.entries()) {
        const odds = logOdds(confidences[token]);
        if (choices[token] !== tag) {
          const unshared = parts.filter((part) => !hashed[choices[token]].parts.includes(part)).length;
          add(Kind.Dissent, member, Math.min(3, unshared), confidences[token]);
          continue;
        }
        leader = member;
        add(Kind.Odds, member, 0, odds / 2);
        add(Kind.Odds, member, 1);
        add(Kind.OddsStep, member, Math.round(odds));
        add(Kind.MemberContrast, member, contrast);
      }
      for (const offset of NEIGHBOURS) {
        if (sentence[index + offset] === undefined) continue;
        const near = token + offset;
        const theirs = opinions[leader].choices[near];
        const isDisputed = opinions.some(({ choices }) => choices[near] !== theirs);
        const shared = own.filter((part) => hashed[theirs].parts.includes(part)).length;
        add(
          Kind.Agreement,
          mix(offset, shared === own.length ? 2 : Math.sign(shared)),
          mix(mix(parts[0], hashed[theirs].parts[0]), Number(isDisputed)),
        );
        if (Math.abs(offset) === 1) {
          add(Kind.Neighbour, mix(offset, distinction), hashed[theirs].whole);
          add(Kind.NearbyWord, mix(offset, distinction), hashText(sentence[index + offset].toLowerCase()));
        }
        if (!isDisputed) continue;
        add(Kind.NearbyBackers, mix(Math.abs(offset), Math.sign(shared)), backersOf(near, theirs));
        for (const [member, { choices, confidences }] of opinions.entries())
          if (choices[near] === theirs)
            add(Kind.NearbyOdds, member, mix(Math.abs(offset), Math.sign(shared)), confidences[near]);
      }
    }

    let token = 0;
    for (const sentence of forms) {
      for (let index = 0; index < sentence.length; index++, token++) {
        if (opinions.every(({ choices }) => choices[token] === opinions[0].choices[token])) continue;
        // The favourite is the rival of all others.
        const proposed = proposalsAt(opinions, token);
        for (const [place, tag] of proposed.entries()) {
          describe(sentence, index, token, tag, proposed[place === 0 ? 1 : 0]);
          found.featureStarts.push(found.features.length);
        }
        found.tokens.push(token);
        found.proposalStarts.push(found.proposals.push(...proposed));
      }
    }
    return found;
  };
}
