// From the tags of Morfologik and Morfeusz to a corpus's. A name is changed only where the tagset lacks it.
import type { Tagset } from '../tagset/tagset.ts';
import { CUT } from './lexicon.ts';

const CLASSES = new Map(
  Object.entries({ part: 'qub', qub: 'part', frag: 'burk', burk: 'frag', numcomp: 'adja', pacta: 'adja' }),
);
const VALUES = new Map(Object.entries({ n1: 'n', n2: 'n', p1: 'm1', p2: 'n', p3: 'n' }));
/** Morfeusz marks a collective numeral such as `dwoje`; Morfologik gives it only these genders. */
const COLLECTIVE = /^num:.*(?::col\b|:n1\.p1\.p2:)/;

function mapPositional(source: string, tagset: Tagset): string[] {
  const [written, ...fields] = source.replace(/^verb:/, '').split(':');
  const classes = tagset.attributes[0].values;
  const names = [COLLECTIVE.test(source) ? 'numcol' : written, written, CLASSES.get(written)];
  const name = names.find((known) => known && classes.includes(known));
  if (!name) return [];
  const given = fields.flatMap((field) => field.split('.'));
  let tags = [name];
  for (const { attribute, isOptional } of tagset.definition.slots?.[classes.indexOf(name)] ?? []) {
    const { values } = tagset.attributes[attribute];
    const wanted = given.map((value) => (values.includes(value) ? value : VALUES.get(value)));
    const found = values.filter((value) => wanted.includes(value));
    if (found.length === 0 && isOptional) continue;
    tags = tags.flatMap((tag) => (found.length > 0 ? found : values).map((value) => `${tag}:${value}`));
  }
  return tags;
}

/** The tagset's tags that a dictionary's description stands for: `+` joins tags, and `.` joins values. */
export function mapDescription(description: string, tagset: Tagset): string[] {
  if (description.startsWith(CUT)) return [];
  if (!tagset.problemWith(description)) return [description];
  const tags = description.split('+').flatMap((tag) => {
    if (tagset.definition.slots) return mapPositional(tag, tagset);
    return tagset.problemWith(tag) ? [] : [tag];
  });
  return [...new Set(tags)];
}
