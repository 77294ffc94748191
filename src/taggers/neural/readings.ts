import type { TextSettings } from '../../text/settings.ts';
import type { Analyser } from '../morphology/analyser.ts';
import { type Readings, type Word, wordOf } from '../word.ts';

/** The attributes in each view of a word's readings, by their names in NKJP and in Universal Dependencies. */
const VIEWS: Record<keyof Readings, RegExp> = {
  readings: /./,
  classes: /^class$/,
  cases: /^case?$/i,
  inflections: /^(case?|nmb|number)$/i,
  genders: /^(gnd|gender|nmb|number)$/i,
  otherAttributes: /^(?!(case?|nmb|number|gnd|gender)$)/i,
};

/** Returns the function that describes a form: by its spelling, and by its readings if there is a lexicon. */
export function wordDescriber(text: TextSettings, analyser: Analyser): (form: string) => Word {
  if (!analyser.hasLexicon) return (form) => wordOf(form, text);
  const { tags, tagset } = analyser;
  const parts = tags.map((tag) => tagset.parse(tag));
  const views = Object.entries(VIEWS).map(([view, names]) => {
    const isShown = tagset.attributes.map(({ name }) => names.test(name));
    return {
      view,
      ofTag: parts.map((values) => values.filter((_, attribute) => isShown[attribute]).join('.')),
    };
  });
  // There are only some thousands of sets of readings.
  const known = new Map<string, Readings>();
  return (form) => {
    const { listed } = analyser.analyse(form);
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
    return { ...wordOf(form, text), readings };
  };
}
