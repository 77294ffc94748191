// Options that are given as `VALUE` for all inputs, or as `INPUT=VALUE` for one.
import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { inputError, UsageError } from '../base/errors.ts';
import { isGlob, STANDARD_INPUT } from './open-bytes.ts';

export type ByInput = string | string[];

const parse = (settings: ByInput = []): { input?: string; value: string }[] =>
  [settings].flat().map((setting) => {
    const split = setting.lastIndexOf('=');
    return { input: split < 0 ? undefined : setting.slice(0, split), value: setting.slice(split + 1) };
  });

/** `relative` ignores letter case and the kind of slash where the system does. */
const isSamePath = (a: string | undefined, b: string): boolean => a !== undefined && relative(a, b) === '';

/** The value that names this very input. A mistyped name is refused, or its file would get another's value. */
export function ownValue(settings: ByInput | undefined, path: string): string | undefined {
  const parsed = parse(settings);
  for (const { input, value } of parsed) {
    if (input !== undefined && input !== STANDARD_INPUT && !isGlob(input) && !existsSync(input))
      throw inputError(input, undefined, `no such file or folder. Check the path before "=${value}".`);
  }
  return parsed.findLast(({ input }) => isSamePath(input, path))?.value;
}

/** The value for a file, which may have been found through `input`, a folder or a glob. */
export const valueFor = (settings: ByInput | undefined, path: string, input = path): string | undefined =>
  ownValue(settings, path) ??
  ownValue(settings, input) ??
  parse(settings).findLast(({ input }) => input === undefined)?.value;

/** Each input's value. A setting that names none of them is refused. */
export function valuesByInput(
  option: string,
  settings: ByInput | undefined,
  paths: string[],
): (string | undefined)[] {
  for (const { input, value } of parse(settings)) {
    if (input !== undefined && !paths.some((path) => isSamePath(input, path)))
      throw new UsageError(`${option} ${input}=${value}: "${input}" is not one of the inputs.`);
  }
  return paths.map((path) => valueFor(settings, path));
}
