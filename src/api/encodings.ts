import { checkNamesInputs, valueFor } from '../io/by-input.ts';

/** Returns the function that gives each input its encoding, out of settings for all inputs and for single ones. */
export function encodingsOf(
  settings: string | string[] | undefined,
  inputs: unknown[],
): (input: unknown) => string | undefined {
  const paths = inputs.filter((input) => typeof input === 'string');
  checkNamesInputs('encoding', settings, paths);
  const encodings = paths.map((path) => valueFor(settings, path));
  return (input) => encodings[paths.indexOf(input as string)];
}
