// A user's overrides: lines of form, lemma and tag, as in a dictionary.
import * as z from 'zod/mini';
import { areEntityTags, entityTypesOf } from '../../annotated/entities.ts';
import { quoted } from '../../annotated/formats/format.ts';
import { featureColumnsOf } from '../../annotated/sentence.ts';
import { inputError } from '../../base/errors.ts';
import { type Kind, list } from '../../base/options.ts';
import { unquoted } from '../../io/cells.ts';
import { composed } from '../../text/key.ts';

/** As it is written, since one string passes to a thread much faster than its entries would. */
export interface OverrideText {
  /** For messages. */
  name: string;
  text: string;
}

export interface Override {
  form: string;
  /** Without one, the model finds it. */
  lemma?: string;
  tag: string;
}

const cell = () => z.string().check(z.regex(/^[^\t\n\r]*$/));
export const OVERRIDE_LIST: Kind<Override[], readonly Override[]> = list({
  wanted: '{form, lemma, tag}',
  schema: () => z.strictObject({ form: cell(), lemma: z.optional(cell()), tag: cell() }),
});

export const overrideText = (overrides: readonly Override[]): OverrideText => ({
  name: 'the given overrides',
  text: overrides.map(({ form, lemma = '', tag }) => `${form}\t${lemma}\t${tag}`).join('\n'),
});

const MAX_FORM = 1000;
/** In characters: a tag with features may have sixty. */
const SHOWN_TAGS = 300;
/** `#tbt` is a form, if cells follow it. */
const COMMENT = /^\s*#(?: |[^\t;,]*$)/;
const HEADING = /^(tags?|[ux]?pos|etiqueta|classe)$/i;

/** A spreadsheet may write semicolons or commas in place of tabs. */
function cellsOf(line: string): string[] {
  const separator = ['\t', ';'].find((mark) => line.includes(mark)) ?? ',';
  const cells = line.split(separator).map((text) => unquoted(text.trim()).trim().replace(/\s+/g, ' '));
  return cells.slice(0, cells.findLastIndex((text) => text !== '' && text !== '""') + 1);
}

/** The tags by the names that an override may give them. An entity's may be its type alone. */
function namesOf(tags: readonly string[]): Map<string, string> {
  const names = new Map(tags.map((tag) => [tag, tag]));
  if (!areEntityTags(tags)) return names;
  const types = entityTypesOf(tags);
  // The pipeline spells them anew in the model's scheme.
  const marked = types.flatMap((type) => [...'BIES'].map((mark) => `${mark}-${type}`));
  return new Map([
    ...types.map((type) => [type, `I-${type}`] as const),
    ...['O', ...marked].map((tag) => [tag, tag] as const),
  ]);
}

function unknownTag(tag: string, tags: readonly string[]): string {
  const names = areEntityTags(tags) ? [...entityTypesOf(tags), 'O'] : tags;
  const longer = names.filter((name) => name.startsWith(tag));
  const near = longer.length > 0 ? longer : names;
  const all = near.join(' ');
  const shown = all.length > SHOWN_TAGS ? all.slice(0, SHOWN_TAGS).replace(/\S*$/, '…') : all;
  return `the model has no tag ${quoted(tag)}. Write the form, its lemma and one of these tags: ${shown}`;
}

/** The tags of a model of FEATS, after their parts of speech alone. */
export const withPartsOfSpeech = (tags: readonly string[]): string[] => [
  ...new Set([...tags.map((tag) => featureColumnsOf(tag).upos), ...tags]),
];

/** Reads the entries, and checks them against a model's tags. */
export function parseOverrides({ name, text }: OverrideText, tags: readonly string[]): Override[] {
  const names = namesOf(tags);
  const inAnyCase = new Map([...names].map(([given, tag]) => [given.toLowerCase(), tag]));
  const entries = new Map<string, Override & { line: number }>();
  for (const [index, written] of composed(text)
    .split(/\r\n?|\n/)
    .entries()) {
    const line = index + 1;
    const cells = COMMENT.test(written) ? [] : cellsOf(written);
    if (cells.length === 0) continue;
    const [form, given, tagName] = cells.length === 2 ? [cells[0], '', cells[1]] : cells;
    if (!form || !tagName || form.length > MAX_FORM) {
      const problem = `${quoted(written)} is no override`;
      throw inputError(name, line, `${problem}. Write a form, its lemma and its tag, with tabs between.`);
    }
    const tag = names.get(tagName) ?? inAnyCase.get(tagName.toLowerCase());
    if (tag === undefined && entries.size === 0 && HEADING.test(tagName)) continue;
    if (tag === undefined) throw inputError(name, line, unknownTag(tagName, tags));
    const lemma = ['', '_', '""'].includes(given) ? undefined : given;
    const earlier = entries.get(form) ?? { form, lemma, tag, line };
    if (earlier.tag !== tag || earlier.lemma !== lemma) {
      const problem = `${quoted(form)} has another tag or lemma on line ${earlier.line}`;
      throw inputError(name, line, `${problem}. An override holds in every context, so keep one of the two.`);
    }
    entries.set(form, earlier);
  }
  return [...entries.values()];
}
