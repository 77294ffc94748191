import { fileError, inputError } from '../../base/errors.ts';
import { type ByInput, ownValue } from '../../io/by-input.ts';
import { readText } from '../../io/lines.ts';
import { quoted } from '../formats/format.ts';
import { atomicTagset, tagsetFor } from './choose.ts';
import { parseTagset } from './definition.ts';
import { NKJP } from './nkjp.ts';
import type { Tagset } from './tagset.ts';

const MAX_DEFINITION_LENGTH = 2 ** 20;

async function readTagset(path: string, encoding?: string): Promise<Tagset> {
  let text = '';
  for await (const piece of readText(path, { encoding })) {
    text += piece;
    if (text.length > MAX_DEFINITION_LENGTH)
      throw fileError(path, 'this is too long for a tagset definition. Check the path.');
  }
  return parseTagset(text, path);
}

/** Notes where each tag of a corpus first stands, so that one outside the tagset is named with its line. */
export class TagCheck {
  readonly #seen = new Map<string, { name: string; line: number; count: number }>();

  private constructor(private readonly given?: Tagset | 'none') {}

  /** `tagset` is `nkjp`, `none` or the path of a definition. */
  static async open({
    tagset: choice,
    encoding,
  }: {
    tagset?: string;
    encoding?: ByInput;
  }): Promise<TagCheck> {
    const name = choice?.toLowerCase();
    if (choice === undefined || name === 'none') return new TagCheck(name as 'none' | undefined);
    return new TagCheck(name === 'nkjp' ? NKJP : await readTagset(choice, ownValue(encoding, choice)));
  }

  note(tag: string, name: string, line: number): void {
    const place = this.#seen.get(tag);
    if (place) {
      place.count++;
      return;
    }
    this.#seen.set(tag, { name, line, count: 1 });
    if (typeof this.given === 'object') refuseOutsider(this.given, tag, name, line);
  }

  /** The tagset given, else the one that the tags fit. A corpus mostly in NKJP's must be wholly in it. */
  settle(): Tagset {
    const tags = [...this.#seen.keys()];
    if (this.given) return this.given === 'none' ? atomicTagset(tags) : this.given;
    let surplus = 0;
    for (const [tag, { count }] of this.#seen) surplus += NKJP.problemWith(tag) ? -count : count;
    if (surplus <= 0 || !tags.some((tag) => tag.includes(':'))) return tagsetFor(tags);
    for (const [tag, { name, line }] of this.#seen) refuseOutsider(NKJP, tag, name, line);
    return NKJP;
  }
}

function refuseOutsider(tagset: Tagset, tag: string, name: string, line: number): void {
  const problem = tagset.problemWith(tag);
  if (!problem) return;
  const outside = `the tag ${quoted(tag)} is outside the tagset ${tagset.definition.name}: ${problem}.`;
  throw inputError(
    name,
    line,
    `${outside} Mend it, or give \`tagset\` a definition file, or \`tagset: 'none'\`.`,
  );
}
