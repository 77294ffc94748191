import type { Forms, Tagging } from '../../tagger.ts';

/** One member's tag for each token of some sentences, as a number, and the probability that it gives it. */
export interface Opinion {
  choices: Int32Array;
  confidences: Float32Array;
}

/** What the members of an ensemble said of some sentences. */
export interface Ballots {
  forms: readonly Forms[];
  opinions: Opinion[];
}

/** Ballots on sentences that no member learned from. */
export interface CheckedBallots extends Ballots {
  /** Each token's gold tag, or -1 if no member could give it. */
  answers: Int32Array;
}

export const numberTags = (tags: readonly string[]): Map<string, number> =>
  new Map(tags.map((tag, number) => [tag, number]));

export function opinionOf(taggings: Tagging[], numbers: Map<string, number>): Opinion {
  const length = taggings.reduce((sum, { tags }) => sum + tags.length, 0);
  const opinion = { choices: new Int32Array(length), confidences: new Float32Array(length) };
  let token = 0;
  for (const { tags, confidences } of taggings) {
    for (let index = 0; index < tags.length; index++, token++) {
      opinion.choices[token] = numbers.get(tags[index]) as number;
      opinion.confidences[token] = confidences[index];
    }
  }
  return opinion;
}

export function taggingsOf(opinion: Opinion, forms: readonly Forms[], tags: readonly string[]): Tagging[] {
  let token = 0;
  return forms.map(({ length }) => {
    const tagging: Tagging = { tags: [], confidences: [] };
    for (const end = token + length; token < end; token++) {
      tagging.tags.push(tags[opinion.choices[token]]);
      tagging.confidences.push(opinion.confidences[token]);
    }
    return tagging;
  });
}
