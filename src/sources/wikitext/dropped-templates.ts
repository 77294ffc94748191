/** How often each template was dropped inside a sentence, by its name in lower case. */
export type DroppedTemplates = Record<string, number>;

/** A wiki has tens of thousands of templates, and what is stored of each chunk must stay small. */
const MAX_NAMES = 100;

/** Commonest first. */
export const ranked = (counts: Iterable<[string, number]>): [string, number][] =>
  [...counts].sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1));

/** The commonest names, or nothing if there are none. */
export function commonest(counts: Map<string, number>): DroppedTemplates | undefined {
  return counts.size > 0 ? Object.fromEntries(ranked(counts).slice(0, MAX_NAMES)) : undefined;
}

export function sumDropped(...tallies: (DroppedTemplates | undefined)[]): DroppedTemplates | undefined {
  const counts = new Map<string, number>();
  for (const [name, count] of tallies.flatMap((tally) => Object.entries(tally ?? {}))) {
    counts.set(name, (counts.get(name) ?? 0) + count);
  }
  return commonest(counts);
}
