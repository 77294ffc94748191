import { type AttributeRole, roleOf } from '../../annotated/tagset/roles.ts';
import type { Analyser } from '../../morphology/analyser.ts';
import type { Readings } from './word.ts';

/** Whether each view of a word's readings shows an attribute. */
const VIEWS: Record<keyof Readings, (role?: AttributeRole) => boolean> = {
  readings: () => true,
  classes: (role) => role === 'class',
  cases: (role) => role === 'case',
  inflections: (role) => role === 'case' || role === 'number',
  genders: (role) => role === 'gender' || role === 'number',
  otherAttributes: (role) => role !== 'case' && role !== 'number' && role !== 'gender',
};

/** Returns the function that gives the views of the tags that a lexicon lists for a word. */
export function readingViews({ tags, tagset }: Analyser): (listed: number[]) => Readings {
  const parts = tags.map((tag) => tagset.parse(tag));
  const views = Object.entries(VIEWS).map(([view, shows]) => {
    const isShown = tagset.attributes.map(({ name }) => shows(roleOf(name)));
    return {
      view,
      ofTag: parts.map((values) => values.filter((_, attribute) => isShown[attribute]).join('.')),
    };
  });
  // There are only some thousands of sets of readings.
  const known = new Map<string, Readings>();
  return (listed) => {
    const key = listed.join();
    let readings = known.get(key);
    if (!readings) {
      const entries = views.map(({ view, ofTag }) => [
        view,
        [...new Set(listed.map((tag) => ofTag[tag]))].sort().join(),
      ]);
      readings = Object.fromEntries(entries) as Readings;
      known.set(key, readings);
    }
    return readings;
  };
}
