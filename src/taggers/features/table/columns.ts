// What is known of a token, as whole numbers. Stored models name these columns in their templates.
import * as z from 'zod/mini';
import { ROLES, type Tiers } from '../tiers.ts';

/** Of the form alone. `readings` stands for its set of candidate tags, `frequency` for how well it is known. */
export const WORD_COLUMNS = [
  ...['key', 'shape', 'suffix1', 'suffix2', 'suffix3', 'suffix4', 'suffix5', 'prefix2', 'prefix3'],
  ...['stem', 'frequency', 'readings'],
] as const;

/** The likeliest tag still possible, its value in each role, and the set of values still possible in each. */
const TAG_COLUMNS = ['tag', ...ROLES, 'classes', 'cases', 'numbers', 'genders'] as const;

/** In the tier being decided: the likeliest value, how likely it is, and the set of possible ones. */
const TIER_COLUMNS = ['value', 'odds', 'values'] as const;

/** The tier's values with which the token can agree with the one so many places away, or with the nearest noun. */
export const AGREEMENT_COLUMNS = [
  'agreesBefore2',
  'agreesBefore1',
  'agreesAfter1',
  'agreesAfter2',
  'agreesLeftNoun',
  'agreesRightNoun',
] as const;

/** Of the nearest verb and noun on each side, and the nearest word on each that has no gender. */
const LINK_COLUMNS = [
  'leftVerb',
  'leftVerbTag',
  'rightVerb',
  'rightVerbTag',
  'leftNounTag',
  'rightNounTag',
  'governor',
  'followerKey',
] as const;

/**
 * Between two punctuation marks: the verb, the word before it, on which side it is and whether the token can be
 * its subject, how well other nominatives can, and the nearest of those.
 */
const CLAUSE_COLUMNS = [
  'clauseVerb',
  'clauseVerbLead',
  'clauseVerbFit',
  'rivalSubjects',
  'subjectTag',
] as const;

export const COLUMNS = [
  ...WORD_COLUMNS,
  ...TAG_COLUMNS,
  ...TIER_COLUMNS,
  ...AGREEMENT_COLUMNS,
  ...LINK_COLUMNS,
  ...CLAUSE_COLUMNS,
];
export type ColumnName = (typeof COLUMNS)[number];

/** Columns, each with an offset if it is another token's, such as `key-1 suffix2`. */
export type Template = string;

export interface Cell {
  column: ColumnName;
  offset: number;
}

export const cellsOf = (template: Template): Cell[] =>
  template.split(' ').map((cell) => {
    const [column, offset = 0] = cell.split(/(?=[+-])/);
    return { column: column as ColumnName, offset: Number(offset) };
  });

export const templatesOf = (list: string): Template[] => list.split(',').map((template) => template.trim());

/** Rows of edge around each sentence: no template looks further. */
export const PADDING = 3;

const templateList = z.array(
  z
    .string()
    .check(
      z.refine((template) =>
        cellsOf(template).every(
          ({ column, offset }) => COLUMNS.includes(column) && Math.abs(offset) <= PADDING,
        ),
      ),
    ),
);
/** For whole tags or the class, and for each later tier. */
export const tierTemplates = z.object({ templates: templateList, attributeTemplates: templateList });
export type TierTemplates = z.infer<typeof tierTemplates>;

export const templatesAt = (all: TierTemplates, place: number): Template[] =>
  place === 0 ? all.templates : all.attributeTemplates;

/** Leaves out the templates that ask for an attribute which the tagset lacks. */
export function usable(all: TierTemplates, { roles, verbal, agreeing }: Tiers): TierTemplates {
  const has = ({ column }: Cell): boolean => {
    if (column.includes('Verb')) return verbal !== undefined;
    if (/^agrees|Noun|^governor|^follower/.test(column)) return agreeing.length > 0;
    const role = /subject/i.test(column) ? 'case' : ROLES.find((role) => column.startsWith(role));
    return !role || role in roles;
  };
  const isUsable = (template: Template): boolean => cellsOf(template).every(has);
  return {
    templates: all.templates.filter(isUsable),
    attributeTemplates: all.attributeTemplates.filter(isUsable),
  };
}
