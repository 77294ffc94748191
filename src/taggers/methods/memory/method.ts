import * as z from 'zod/mini';
import { templatesOf, tierTemplates } from '../../features/table/columns.ts';
import { type Method, storedSize } from '../method.ts';

const settings = z.extend(tierTemplates, {
  neighbors: storedSize,
  /** A neighbour's vote falls by a factor of e with so much more distance. */
  reach: z.number(),
});
export type MemorySettings = z.infer<typeof settings>;

export const MEMORY: MemorySettings = {
  neighbors: 24,
  reach: 12,
  templates:
    templatesOf(`key, value, values, value odds, readings, shape, suffix1, suffix2, suffix3, suffix4, prefix2, frequency,
    key-2, key-1, key+1, key+2, value-2, value-1, value+1, value+2, values+1, value-2 value-1, value+1 value+2, value-1 value+1,
    shape-1, shape+1, suffix2+1, suffix2-1, cases+1, case-1, agreesBefore1, agreesAfter1, leftVerb, clauseVerbFit`),
  attributeTemplates:
    templatesOf(`key, value, values, value odds, readings, class, case, number gender, shape,
    key-2, key-1, key+1, class-2, class-1, class+1, class+2, value-2, value-1, value+1, value+2, values+1, class-1 value-1, class+1 values+1,
    agreesBefore2, agreesBefore1, agreesAfter1, agreesAfter2, governor, leftVerb, leftVerbTag, clauseVerbLead, rightVerb, rightVerbTag,
    clauseVerb, clauseVerbFit, rivalSubjects, subjectTag, agreesLeftNoun, agreesRightNoun, leftNounTag`),
};

export const memory: Method<MemorySettings> = {
  settings,
  options: [],
  open: async (stored) => (await import('./tagger.ts')).openMemoryTagger(stored),
  createLearner: async (setup) => (await import('./learner.ts')).createMemoryLearner(setup),
};
