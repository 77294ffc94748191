import { UsageError } from './errors.ts';

/** Checks an option of a library call that takes one of a few names. */
export function checkChoice<Choice extends string>(
  option: string,
  value: string,
  choices: readonly Choice[],
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new UsageError(`${option} must be one of ${choices.join(', ')}, not "${value}".`);
}
