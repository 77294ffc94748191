import { featureColumnsOf, type TaggedToken } from '../annotated/sentence.ts';
import { type Agreement, agreementByKind } from './agreement.ts';

export type FeatureScore = { feature: string; tokens: number } & Agreement;

/** The pairs such as `Number=Sing` in a tag. */
export function featuresOf(tag: string): string[] {
  const { feats } = featureColumnsOf(tag);
  return feats === '_' ? [] : feats.split('|');
}

/** A feature is right where the matching token has it with the same value, whatever its other features are. */
export function scoreFeatures(
  gold: TaggedToken[],
  given: TaggedToken[],
  matched: (TaggedToken | undefined)[],
): FeatureScore[] {
  const namesOf = (pairs: string[]): string[] => pairs.map((pair) => pair.split('=')[0]);
  const allOf = (tokens: TaggedToken[]): string[] => namesOf(tokens.flatMap(({ tag }) => featuresOf(tag)));
  const shared = gold.flatMap(({ tag }, index) => {
    const answers = featuresOf(matched[index]?.tag ?? '');
    return featuresOf(tag).filter((pair) => answers.includes(pair));
  });
  return agreementByKind(namesOf(shared), allOf(gold), allOf(given)).map(([feature, tokens, shares]) => ({
    feature,
    tokens,
    ...shares,
  }));
}
