import { inputError } from '../../base/errors.ts';
import { type ByInput, ownValue } from '../../io/by-input.ts';
import { isQuoted, unquoted } from '../../io/cells.ts';
import { readLines } from '../../io/lines.ts';
import { displayName } from '../../io/open-bytes.ts';
import { composed } from '../../text/key.ts';
import { quoted } from '../formats/format.ts';
import type { TaggedToken } from '../sentence.ts';

/** What to write in place of a `word`, a `_TAG` or a `word_TAG`. */
export type Corrections = ReadonlyMap<string, Partial<TaggedToken>>;

function parsePart(text: string): Partial<TaggedToken> {
  const cut = text.lastIndexOf('_');
  if (cut < 0 || cut === text.length - 1) return { form: text };
  return cut === 0 ? { tag: text.slice(1) } : { form: text.slice(0, cut), tag: text.slice(cut + 1) };
}

/** The encoding given for all inputs is the old corpus's, and seldom that of a file typed today. */
export async function readCorrections(path: string, encoding?: ByInput): Promise<Corrections> {
  const corrections = new Map<string, Partial<TaggedToken>>();
  for await (const { lines, firstLine } of readLines(path, { encoding: ownValue(encoding, path) })) {
    for (const [index, line] of lines.entries()) {
      const cells = composed(line).trim().split(/\s+/);
      if (cells[0] === '' || cells[0].startsWith('#')) continue;
      if (cells.length !== 2) {
        const problem = `${quoted(line)} is no correction. Write the wrong word, _TAG or word_TAG, a tab, and the right one.`;
        throw inputError(displayName(path), firstLine + index, problem);
      }
      const [wrong, right] = cells.every(isQuoted) ? cells.map(unquoted) : cells;
      corrections.set(wrong, parsePart(right));
    }
  }
  return corrections;
}

/** The corrections that match a token, by what they replace. That of the whole token comes last, and so prevails. */
export function matchesOf(token: TaggedToken, corrections: Corrections): string[] {
  if (corrections.size === 0) return [];
  const [form, tag] = [composed(token.form), `_${token.tag}`];
  return [tag, form, form + tag].filter((wrong) => corrections.has(wrong));
}
