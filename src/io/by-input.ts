// Options that are given as `VALUE` for all inputs, or as `INPUT=VALUE` for one.

import { existsSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { fileError, UsageError } from '../base/errors.ts';
import { isGlob, STANDARD_INPUT } from './open-bytes.ts';

export type ByInput = string | string[];

interface Setting {
  input?: string;
  value: string;
}

const parse = (settings: ByInput = []): Setting[] =>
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
      throw fileError(input, `no such file or folder. Check the path before "=${value}".`);
  }
  return parsed.findLast(({ input }) => isSamePath(input, path))?.value;
}

/** Whether `path` is `folder`, or lies below it. */
function holds(folder: string, path: string): boolean {
  if (folder === STANDARD_INPUT || path === STANDARD_INPUT) return folder === path;
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The value that names a file, else the glob `input` that found it, else its nearest folder, else all inputs. */
export function valueFor(settings: ByInput | undefined, path: string, input = path): string | undefined {
  const own = ownValue(settings, path) ?? (isGlob(input) ? ownValue(settings, input) : undefined);
  if (own !== undefined) return own;
  const nearness = ({ input: folder }: Setting): number =>
    folder === undefined ? 0 : resolve(folder).length;
  return parse(settings)
    .filter(({ input: folder }) => folder === undefined || holds(folder, path))
    .sort((a, b) => nearness(a) - nearness(b))
    .at(-1)?.value;
}

/** Those of the settings that name one of the paths, or something in one. */
export const settingsFor = (settings: ByInput | undefined, paths: string[]): string[] =>
  parse(settings)
    .filter(({ input }) => input !== undefined && paths.some((path) => holds(path, input)))
    .map(({ input, value }) => `${input}=${value}`);

/** Refuses a setting that names none of the paths, nor anything in or around one. */
export function checkNamesInputs(option: string, settings: ByInput | undefined, paths: string[]): void {
  for (const { input, value } of parse(settings)) {
    if (input === undefined) continue;
    // A glob is not expanded, so it must be the input as it was given.
    if (!paths.some((path) => holds(input, path) || (!isGlob(input) && holds(path, input))))
      throw new UsageError(`\`${option}: '${input}=${value}'\`: "${input}" is not one of the inputs.`);
  }
}

/** Returns the function that gives each input its encoding, out of settings for all inputs and for single ones. */
export function encodingsOf(
  settings: ByInput | undefined,
  inputs: unknown[],
): (input: unknown) => string | undefined {
  const paths = inputs.filter((input) => typeof input === 'string');
  checkNamesInputs('encoding', settings, paths);
  const encodings = paths.map((path) => valueFor(settings, path));
  return (input) => encodings[paths.indexOf(input as string)];
}
