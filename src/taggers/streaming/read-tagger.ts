import { readFile } from 'node:fs/promises';
import { readContainer } from '../../io/container-file.ts';
import { readText } from '../../io/lines.ts';
import { displayName } from '../../io/open-bytes.ts';
import { readAbbreviationFile } from '../../text/abbreviation-file.ts';
import type { Abbreviations } from '../../text/abbreviations.ts';
import { MODEL_FORMAT, openModel } from '../model/model.ts';
import { type Override, type OverrideText, overrideText } from '../overrides/list.ts';
import { Pipeline, type UserLists } from '../pipeline.ts';

export async function readTagger(path: string, lists?: UserLists): Promise<Pipeline> {
  // The header first, so that a large file of another kind is refused unread.
  readContainer(path, MODEL_FORMAT, () => {});
  return new Pipeline(await openModel(await readFile(path), path), lists);
}

async function readOverrides(path: string): Promise<OverrideText> {
  let text = '';
  for await (const piece of readText(path)) text += piece;
  return { name: displayName(path), text };
}

/** Each is a file's path, or what a program gives in its place. */
export const readUserLists = async ({
  abbreviations,
  overrides,
}: {
  abbreviations?: string | Abbreviations[];
  overrides?: string | Override[];
}): Promise<UserLists> => ({
  abbreviations: Array.isArray(abbreviations)
    ? abbreviations.flat()
    : await readAbbreviationFile(abbreviations),
  overrides:
    typeof overrides === 'string' ? await readOverrides(overrides) : overrides && overrideText(overrides),
});
