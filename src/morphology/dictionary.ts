import { CUT, Lexicon, type LexiconEntry } from '../annotated/lexicon/lexicon.ts';
import { mapDescription } from '../annotated/lexicon/mapping.ts';
import { cleanSpelling } from '../annotated/lexicon/spelling.ts';
import type { Reading } from '../annotated/sentence.ts';
import type { Tagset } from '../annotated/tagset/tagset.ts';
import { type ArrayReader, readerUnder } from '../base/named-arrays.ts';

export interface Listing extends LexiconEntry {
  /** Its tags in the tagset, and the numbers of those that the corpus has. */
  tags: string[];
  numbers: number[];
  /** Such as `+by+m`, where the word is several segments. */
  cut?: string;
}

export interface UnusableEntries {
  /** Those that the corpus lacks. */
  unknownTags: string[];
  /** Whether any form has several words. */
  hasPhrases: boolean;
}

/** A lexicon seen through a model's tagset. */
export class Dictionary {
  readonly lexicon: Lexicon;
  readonly #tagset: Tagset;
  readonly #numbers: Map<string, number>;
  readonly #mapped: Omit<Listing, keyof LexiconEntry>[];

  constructor(read: ArrayReader, tagset: Tagset, tags: readonly string[], mapping?: number[][]) {
    this.lexicon = new Lexicon(readerUnder('lexicon', read));
    this.#tagset = tagset;
    this.#numbers = new Map(tags.map((tag, number) => [tag, number]));
    this.#mapped = new Array(this.lexicon.descriptions.length);
    for (const [description, numbers] of mapping?.entries() ?? [])
      if (numbers.length > 0)
        this.#mapped[description] = { numbers, tags: numbers.map((number) => tags[number]) };
  }

  lookUp(form: string): Listing[] {
    return this.lexicon.lookUp(cleanSpelling(form)).map(({ spelling, description, edit }) => {
      this.#mapped[description] ??= this.#map(this.lexicon.descriptions.at(description));
      const { tags, numbers, cut } = this.#mapped[description];
      return { spelling, description, edit, tags, numbers, cut };
    });
  }

  readingsOf(form: string): Reading[] {
    const readings = new Map<string, Reading>();
    for (const listing of this.lookUp(form)) {
      const lemma = this.lexicon.lemmaOf(listing);
      for (const tag of listing.tags) readings.set(`${lemma}\t${tag}`, { lemma, tag });
    }
    return [...readings.values()];
  }

  /** Whether it is written in the corpus's tagset, or in one that halvec knows how to read as that. */
  fitsCorpus(): boolean {
    const descriptions = [...this.lexicon.descriptions].filter((description) => !description.startsWith(CUT));
    const fitting = descriptions.filter((description) => this.#map(description).tags.length > 0);
    return 2 * fitting.length > descriptions.length;
  }

  unusable(): UnusableEntries {
    const unknownTags = [...this.lexicon.descriptions].filter((description) => {
      const { numbers, cut } = this.#map(description);
      return numbers.length === 0 && !cut;
    });
    return { unknownTags, hasPhrases: this.lexicon.hasSpaces };
  }

  /** The distinct lemmas of a form's readings that have an acceptable tag. */
  lemmasOf(form: string, accepts: (tag: string) => boolean): string[] {
    const listings = this.lookUp(form).filter(({ tags }) => tags.some(accepts));
    return [...new Set(listings.map((listing) => this.lexicon.lemmaOf(listing)))];
  }

  #map(description: string): Omit<Listing, keyof LexiconEntry> {
    const tags = mapDescription(description, this.#tagset);
    const numbers = tags.flatMap((tag) => this.#numbers.get(tag) ?? []);
    return { tags, numbers, cut: description.startsWith(CUT) ? description : undefined };
  }
}

/** The numbers of all the tags listed, rising. */
export function listedTags(listings: Listing[]): number[] {
  const numbers: number[] = [];
  for (const listing of listings)
    for (const tag of listing.numbers) if (!numbers.includes(tag)) numbers.push(tag);
  return numbers.sort((a, b) => a - b);
}
