import { EDGES } from '../features.ts';
import type { Tokens } from '../training/examples.ts';
import type { Lesson } from '../training/learner.ts';
import { Entries, TEXT_COLUMNS } from './entries.ts';
import { type Entry, rowsFor, Sheet } from './sheet.ts';
import { Tiers } from './tiers.ts';

/**
 * A corpus as a tagger would meet it: each token has the candidates that the rest of the corpus gives it.
 * Where those miss its tag, the nearest of them is what there is to learn.
 */
export class Drill {
  readonly tiers: Tiers;
  readonly #entries: Entries;
  /** Its `ids` are places in the list of entries. */
  readonly tokens: Tokens;
  readonly #list: Entry[] = [];
  readonly #forms: string[] = [];

  constructor({ examples, analyser, text }: Lesson) {
    const { forms, tags, tokens } = examples;
    this.tiers = new Tiers(tags, analyser.tagset);
    this.#entries = new Entries(analyser, this.tiers, text);
    const places = new Map<number, number>();
    const targets: number[] = [];
    const ids = new Int32Array(tokens.ids.length);
    for (let token = 0; token < ids.length; token++) {
      const tag = tokens.gold[token];
      const pair = tokens.ids[token] * tags.length + tag;
      if (!places.has(pair)) {
        const form = forms[tokens.ids[token] - EDGES];
        const entry = this.#entries.entry(form, analyser.analyseWithout(form, tag));
        places.set(pair, this.#list.push(entry) - 1);
        this.#forms.push(form);
        targets.push(this.tiers.nearest(tag, entry.tags));
      }
      ids[token] = places.get(pair) as number;
    }
    this.tokens = { ids, gold: ids.map((id) => targets[id]), starts: tokens.starts };
  }

  /** Fills a sheet with some of the sentences, and `gold` with the right tag of each row. */
  fill(sheet: Sheet, gold: Int32Array, { ids, gold: tags, starts }: Tokens): void {
    sheet.fill(starts, (token) => this.#list[ids[token]]);
    gold.fill(this.tiers.edge, 0, sheet.rows);
    for (let token = 0; token < starts[starts.length - 1]; token++) gold[sheet.rowOf[token]] = tags[token];
  }

  /** The text behind each hash in the word columns. */
  texts(): Map<number, string> {
    const texts = new Map<number, string>();
    for (const [place, { cells, tags }] of this.#list.entries()) {
      if (cells.slice(0, TEXT_COLUMNS).every((cell) => texts.has(cell))) continue;
      for (const [column, text] of this.#entries.texts(this.#forms[place], tags[0]).entries())
        texts.set(cells[column], text);
    }
    return texts;
  }

  /** The whole corpus on one sheet. */
  spread(): { sheet: Sheet; gold: Int32Array } {
    const { ids, starts } = this.tokens;
    const sheet = new Sheet(this.tiers, rowsFor(ids.length, starts.length - 1));
    const gold = new Int32Array(sheet.capacity);
    this.fill(sheet, gold, this.tokens);
    return { sheet, gold };
  }
}
