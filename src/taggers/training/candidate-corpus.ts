import { EDGES } from '../features/feature-set.ts';
import { FormRows, TEXT_COLUMNS } from '../features/table/form-rows.ts';
import { type FormRow, rowsFor, TokenTable } from '../features/table/token-table.ts';
import { Tiers } from '../features/tiers.ts';
import type { Tokens } from './examples.ts';
import type { TrainingSetup } from './learner.ts';

/**
 * A corpus as a tagger would meet it: each token has the candidates that the rest of the corpus gives it.
 * Where those miss its tag, the nearest of them is what there is to learn.
 */
export class CandidateCorpus {
  readonly tiers: Tiers;
  readonly #formRows: FormRows;
  /** Its `ids` are places in the list of form rows. */
  readonly tokens: Tokens;
  readonly #list: FormRow[] = [];
  readonly #forms: string[] = [];

  constructor({ examples, analyser, text }: TrainingSetup) {
    const { forms, tags, tokens } = examples;
    this.tiers = new Tiers(tags, analyser.tagset);
    this.#formRows = new FormRows(analyser, this.tiers, text);
    const places = new Map<number, number>();
    const targets: number[] = [];
    const ids = new Int32Array(tokens.ids.length);
    for (let token = 0; token < ids.length; token++) {
      const tag = tokens.gold[token];
      const pair = tokens.ids[token] * tags.length + tag;
      if (!places.has(pair)) {
        const form = forms[tokens.ids[token] - EDGES];
        const row = this.#formRows.describe(form, analyser.analyseWithout(form, tag));
        places.set(pair, this.#list.push(row) - 1);
        this.#forms.push(form);
        targets.push(this.tiers.nearest(tag, row.tags));
      }
      ids[token] = places.get(pair) as number;
    }
    this.tokens = { ids, gold: ids.map((id) => targets[id]), starts: tokens.starts };
  }

  /** Fills a table with some of the sentences, and `gold` with the right tag of each row. */
  fill(table: TokenTable, gold: Int32Array, { ids, gold: tags, starts }: Tokens): void {
    table.fill(starts, (token) => this.#list[ids[token]]);
    gold.fill(this.tiers.edge, 0, table.rows);
    for (let token = 0; token < starts[starts.length - 1]; token++) gold[table.rowOf[token]] = tags[token];
  }

  /** The text behind each hash in the word columns. */
  texts(): Map<number, string> {
    const texts = new Map<number, string>();
    for (const [place, { cells, tags }] of this.#list.entries()) {
      if (cells.slice(0, TEXT_COLUMNS).every((cell) => texts.has(cell))) continue;
      for (const [column, text] of this.#formRows.texts(this.#forms[place], tags[0]).entries())
        texts.set(cells[column], text);
    }
    return texts;
  }

  /** The whole corpus on one table. */
  spread(): { table: TokenTable; gold: Int32Array } {
    const { ids, starts } = this.tokens;
    const table = new TokenTable(this.tiers, rowsFor(ids.length, starts.length - 1));
    const gold = new Int32Array(table.capacity);
    this.fill(table, gold, this.tokens);
    return { table, gold };
  }
}
