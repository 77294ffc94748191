import { NKJP } from './nkjp.ts';
import { Tagset } from './tagset.ts';

const WITH_FEATURES = /^[^|=]+(?:\|[^|=]+=[^|=]+)*$/;

/** Universal Dependencies orders features by name, whatever the letter case. */
const byName = (a: string, b: string): number => (a.toLowerCase() < b.toLowerCase() ? -1 : 1);

function featureTagset(tags: readonly string[]): Tagset {
  const classes = new Set<string>();
  const features = new Map<string, Set<string>>();
  for (const tag of tags) {
    const [name, ...pairs] = tag.split('|');
    classes.add(name);
    for (const [feature, value] of pairs.map((pair) => pair.split('=')))
      features.set(feature, (features.get(feature) ?? new Set<string>()).add(value));
  }
  const attributes = [...features]
    .sort(([a], [b]) => byName(a, b))
    .map(([name, values]) => ({ name, values: [...values].sort() }));
  attributes.unshift({ name: 'class', values: [...classes].sort() });
  return new Tagset({ name: 'features', syntax: 'features', attributes });
}

export const atomicTagset = (tags: readonly string[]): Tagset =>
  new Tagset({ name: 'atomic', syntax: 'atomic', attributes: [{ name: 'class', values: [...tags] }] });

/** The tagset that holds these distinct tags: NKJP's, one of `UPOS|Feature=Value`, or the tags as they are. */
export function tagsetFor(tags: readonly string[]): Tagset {
  if (tags.every((tag) => !NKJP.problemWith(tag))) return NKJP;
  if (tags.some((tag) => tag.includes('=')) && tags.every((tag) => WITH_FEATURES.test(tag)))
    return featureTagset(tags);
  return atomicTagset(tags);
}

/** A tagset of the same kind that holds these tags too. A positional one is complete as it is. */
export function widenTagset(tagset: Tagset, tags: readonly string[]): Tagset {
  const { syntax } = tagset.definition;
  return syntax === 'positional' ? tagset : syntax === 'features' ? featureTagset(tags) : atomicTagset(tags);
}
