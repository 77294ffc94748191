import * as z from 'zod/mini';
import { templatesOf, tierTemplates } from '../../features/table/columns.ts';
import type { Method } from '../method.ts';

const settings = z.extend(tierTemplates, {
  /** A rule is kept if it mends so many more tokens of the corpus than it spoils. */
  threshold: z.int(),
});
export type BrillSettings = z.infer<typeof settings>;

export const BRILL: BrillSettings = {
  threshold: 6,
  templates:
    templatesOf(`key value-1, key value+1, key value-2, key value+2, key key-1, key key+1, key key-2, key key+2,
    key value-1 value+1, key value+1 value+2, key value-2 value-1, key shape value-1, key shape value+1, key shape+1, key shape-1,
    key cases+1, key tag+1, key tag-1, key suffix2+1, key key-1 value+1, key key+1 value-1,
    value value-1 odds, value value+1 odds, value value-1 value+1, value value-1 value+1 odds, value value-2 value-1, value value+1 value+2,
    value key-1, value key+1, value key-1 odds, value key+1 odds, value key-1 value+1, value value-1 key+1, value key-2 value-1,
    value shape value-1, value shape value+1, value shape-1 shape shape+1, value shape frequency, value suffix3 value-1, value suffix3 value+1,
    value suffix2 shape, value agreesAfter1 value+1, value agreesBefore1 value-1, value leftVerb, key clauseVerbFit, values value-1 value+1`),
  attributeTemplates:
    templatesOf(`class class-1 value-1, class class+1 value+1, value class class-1 value-1, value class class+1 value+1,
    value class-1 value-1 odds, value class+1 value+1 odds, values class-1 value-1, values class class-1 value-1, values class class+1 value+1,
    class class-1 class-2 value-2, class class+1 class+2 value+2, value key-1 value-2, value key+1 value+2, value value-1 value+1 class,
    value class-1 class-2 value-3, value key-1, value key+1, value key-2, key key-1, key key+1, key class-1, key class+1, key value+1, key values+1, key values+1 class+1,
    key values+2 class+1, value class class+1 values+1, value class class-1 values-1, value class-1 class+1, value class-1 class-2,
    class class-1 agreesBefore1, class class+1 agreesAfter1, value class class-1 agreesBefore1, value class class+1 agreesAfter1,
    class class-1 class-2 agreesBefore2, class class+1 class+2 agreesAfter2, value class tag-1, value class tag+1,
    value governor, value governor class-1, value governor values, value leftVerb, key leftVerb, value rightVerb, value clauseVerbLead class-1,
    value leftVerbTag class, value rightVerbTag class, value leftVerbTag number gender, value rightVerbTag number gender,
    value leftVerbTag class-1, value rightVerbTag class-1, value case leftVerbTag, value case rightVerbTag, value shape suffix2, value shape shape-1,
    values clauseVerbFit rivalSubjects, value governor clauseVerbFit, value class-1 clauseVerbFit, values clauseVerbFit class-1, value clauseVerb, value clauseVerb clauseVerbFit,
    value clauseVerbLead clauseVerbFit, class subjectTag, value class subjectTag, class agreesLeftNoun class-1, class agreesRightNoun class+1, key agreesLeftNoun,
    value agreesLeftNoun agreesRightNoun, value key-1 agreesLeftNoun, value key+1 agreesRightNoun, value leftNounTag key-1`),
};

export const brill: Method<BrillSettings> = {
  settings,
  options: [],
  open: async (stored) => (await import('./tagger.ts')).openBrillTagger(stored),
  createLearner: async (setup) => (await import('./learner.ts')).createBrillLearner(setup),
  rules: (array) =>
    [...array('tiers', 'i32')].flatMap((place) =>
      JSON.parse(new TextDecoder().decode(array(`tier${place}/wording`, 'u8'))),
    ),
};
