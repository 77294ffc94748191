import * as z from 'zod/mini';
import { templatesOf, tierTemplates } from '../../features/table/columns.ts';
import { type Method, storedSize } from '../method.ts';

const settings = z.extend(tierTemplates, {
  /** The model has two to this power weights. */
  bits: storedSize,
  schedule: z.object({ epochs: storedSize, learningRate: z.number(), dropout: z.number() }),
});
export type CrfSettings = z.infer<typeof settings>;

const TIERED = {
  templates:
    templatesOf(`key, shape, suffix1, suffix2, suffix3, suffix4, suffix5, prefix2, prefix3, readings, values odds value,
    key-2, key-1, key+1, key+2, key-1 key, key key+1, key-2 key-1, key+1 key+2, key-1 key+1, suffix3-1, suffix3+1,
    shape-1 shape, shape shape+1, shape-1 shape shape+1, tag-1, tag+1, classes+1, classes-1, class+1 class+2, class-2 class-1,
    key class+1, key class-1, key cases+1, value class-1 class+1, key class+1 class+2, agreesBefore1 values, agreesAfter1 values,
    leftVerb, key leftVerbTag, key rightVerbTag, key clauseVerbFit, agreesLeftNoun values, agreesRightNoun values`),
  attributeTemplates: templatesOf(`key, shape, suffix2, suffix3, readings, values odds value,
    key-2, key-1, key+1, key-1 key, key key+1, class-2 class-1, class+1 class+2, class-1 class+1 values,
    tag-1, tag+1, readings-1, readings+1, class-1 values-1, class+1 values+1, class-2 values-2 class-1, class+2 values+2 class+1,
    agreesBefore1 class-1, agreesAfter1 class+1, agreesBefore2 class-1 class-2, agreesAfter2 class+1 class+2,
    governor, governor class-1, governor key, leftVerb case, leftVerb gender, rightVerb case, clauseVerbLead class-1,
    leftVerbTag case number gender, rightVerbTag case number gender, leftVerbTag class-1, rightVerbTag class+1,
    clauseVerb, clauseVerb clauseVerbFit, clauseVerbFit rivalSubjects, clauseVerbFit governor, clauseVerbFit class-1 class+1, clauseVerbFit key,
    agreesLeftNoun class-1, agreesRightNoun class+1, agreesLeftNoun agreesRightNoun, leftNounTag key-1, leftNounTag governor, rightNounTag followerKey,
    subjectTag, subjectTag class+1, followerKey`),
  schedule: { epochs: 5, learningRate: 0.1, dropout: 0.35 },
};

const CONSTRAINED = {
  templates: templatesOf(`key, shape, suffix1, suffix2, suffix3, suffix4, prefix2, prefix3, readings,
    key-2, key-1, key+1, key+2, key-1 key, key key+1, suffix2-1, suffix2+1, shape-1 shape shape+1,
    class+1 class+2, class-2 class-1, key class+1, key class-1, governor, leftVerb, rightVerb, clauseVerbLead,
    leftVerbTag number gender, rightVerbTag number gender`),
  attributeTemplates: [],
  schedule: { epochs: 5, learningRate: 0.1, dropout: 0.35 },
};

const crf = (kind: 'tiered' | 'constrained', usual: Omit<CrfSettings, 'bits'>): Method<CrfSettings> => ({
  settings,
  options: ['epochs', 'learningRate'],
  open: async (stored) => (await import('./passes.ts')).openCrf(kind, stored),
  createLearner: async (setup) => (await import('./learner.ts')).createCrfLearner(kind, usual, setup),
});

export const tieredCrf = crf('tiered', TIERED);
export const constrainedCrf = crf('constrained', CONSTRAINED);
