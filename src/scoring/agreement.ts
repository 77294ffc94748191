import { Tally } from '../annotated/tally.ts';

export interface Agreement {
  precision: number;
  recall: number;
  f1: number;
}

export const agreement = (shared: number, wanted: number, given: number): Agreement => ({
  precision: shared && shared / given,
  recall: shared && shared / wanted,
  f1: shared && (2 * shared) / (wanted + given),
});

/** For each kind of thing, how often the gold has it and how well a system finds it. The gold's commonest first. */
export function agreementByKind(
  shared: string[],
  wanted: string[],
  given: string[],
): [kind: string, count: number, Agreement][] {
  const [inBoth, inGold, inSystem] = [shared, wanted, given].map((kinds) => {
    const tally = new Tally();
    for (const kind of kinds) tally.add(kind);
    return tally;
  });
  for (const [kind] of inSystem.ranked()) inGold.add(kind, 0);
  return inGold
    .ranked()
    .map(([kind, count]) => [kind, count, agreement(inBoth.of(kind), count, inSystem.of(kind))]);
}
