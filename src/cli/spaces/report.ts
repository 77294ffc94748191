import type { BuildSummary } from '../../api/build.ts';
import { formatCount } from '../../base/figures.ts';
import type { SpaceInfo } from '../../space/describe.ts';
import { PRESETS } from '../../space/settings.ts';

/** What a space holds, in a few words. */
export function contentsOf({ tokens, words, dimensions, outdated }: SpaceInfo): string {
  if (words === undefined)
    return tokens > 0 ? `${formatCount(tokens)} tokens read, not yet counted` : 'nothing yet';
  return `${formatCount(words)} words${dimensions && !outdated ? `, ${dimensions} dimensions` : ' counted'}`;
}

/** What a user should know of a space beyond its figures. */
export function notesOn({
  tokens,
  countedTokens = tokens,
  dimensions,
  outdated,
  wordsWithoutVector,
  missingShards,
  settings,
  inputsUnchanged,
}: BuildSummary): string[] {
  const usual = PRESETS[settings?.preset ?? 'default'].dimensions;
  const hasShrunk = dimensions && !outdated && dimensions < usual && settings?.dim === undefined;
  return [
    inputsUnchanged && 'The inputs are unchanged since the last run, so these figures are from its reading.',
    countedTokens < tokens &&
      `Repeated paragraphs held ${formatCount(tokens - countedTokens)} tokens, which were not counted.`,
    hasShrunk && `The counts are too few for ${usual} dimensions, so the vectors have ${dimensions}.`,
    wordsWithoutVector &&
      `Words with no vector, since they never stand near a frequent word: ${formatCount(wordsWithoutVector)}.`,
    outdated && 'The vectors are still those of earlier counts: run "halvec reduce" to renew them.',
    missingShards && `Shards not in this space: ${missingShards.join(', ')}.`,
  ].filter((note) => typeof note === 'string');
}
