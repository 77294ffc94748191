import { fileError } from '../base/errors.ts';
import { readerUnder } from '../base/named-arrays.ts';
import { parseOptions } from '../base/options.ts';
import { readContainer } from '../io/container-file.ts';
import type { GivenTo } from '../options/index.ts';
import * as schemas from '../options/index.ts';
import type { WordedRule } from '../taggers/methods/brill/wording.ts';
import { MODEL_FORMAT, type ModelMeta, methodOf } from '../taggers/model/model.ts';

/** The rules of a `brill` model, in the order in which they apply. */
export function rules(options: GivenTo<'rules'>): WordedRule[] {
  const { model } = parseOptions(schemas.rules, options);
  return readContainer<ModelMeta, WordedRule[]>(model, MODEL_FORMAT, (file) => {
    const { tagger } = file.header.meta;
    const found = methodOf(tagger, model).rules?.(readerUnder('tagger', file.array.bind(file)));
    if (found) return found;
    throw fileError(model, `this ${tagger.method} model has no rules. Only the method brill makes them.`);
  });
}
