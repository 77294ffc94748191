import { inputError } from '../base/errors.ts';
import { readContainer } from '../io/container-file.ts';
import { readerUnder } from '../taggers/arrays.ts';
import { readRules, type WordedRule } from '../taggers/brill/wording.ts';
import { MODEL_FORMAT, type ModelMeta } from '../taggers/model.ts';

export type { WordedRule };

/** The rules of a `brill` model, in the order in which they apply. */
export function rules({ model }: { model: string }): WordedRule[] {
  return readContainer<ModelMeta, WordedRule[]>(model, MODEL_FORMAT, (file) => {
    const { method } = file.header.meta.tagger;
    if (method !== 'brill') {
      throw inputError(model, undefined, `this ${method} model has no rules. Train one with --method brill.`);
    }
    return readRules(readerUnder('tagger', file.array.bind(file)));
  });
}
