import { fileError } from '../../base/errors.ts';
import { brill } from './brill/method.ts';
import { constrainedCrf, tieredCrf } from './crf/method.ts';
import { ENSEMBLE, ensemble } from './ensemble/method.ts';
import { maxent } from './maxent/method.ts';
import { memory } from './memory/method.ts';
import type { Method } from './method.ts';
import { METHODS, type MethodName } from './names.ts';
import { neural } from './neural/method.ts';

const TRAINED: Record<MethodName, Method> = {
  neural,
  maxent,
  brill,
  memory,
  'tiered-crf': tieredCrf,
  'constrained-crf': constrainedCrf,
};

const ALL = new Map<string, Method>(Object.entries({ ...TRAINED, [ENSEMBLE]: ensemble }));

/** `model` is for messages. */
export function methodNamed(name: string, model = 'the model'): Method {
  const method = ALL.get(name);
  if (!method) throw fileError(model, `unknown method "${name}". Upgrade halvec.`);
  return method;
}

export const methodsTaking = (option: Method['options'][number]): MethodName[] =>
  METHODS.filter((name) => TRAINED[name].options.includes(option));
