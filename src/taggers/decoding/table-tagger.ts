import { Memo } from '../../base/memo.ts';
import { type ArrayReader, readerUnder } from '../../base/named-arrays.ts';
import type { Analyser } from '../../morphology/analyser.ts';
import { FormRows } from '../features/table/form-rows.ts';
import { type FormRow, rowsFor, TokenTable } from '../features/table/token-table.ts';
import { type Tier, Tiers } from '../features/tiers.ts';
import type { StoredTagger, Tagger, Tagging } from '../tagger.ts';
import { BATCH_TOKENS, inBatches } from './batching.ts';

/** Leaves the chosen tags in the table's `tag` column, and multiplies each row's confidence by its own. */
export type Decide = (confidences: Float64Array) => void;

/** Yields each tier with the rows at which it is open. The caller narrows those before the next. */
export function* openTiers(table: TokenTable): Generator<{ tier: Tier; place: number; open: number[] }> {
  for (const [place, tier] of table.tiers.list.entries()) {
    if (table.tiers.list[place - 1]?.role) table.links.update();
    const open = table.focus(tier);
    if (open.length > 0) yield { tier, place, open };
  }
}

/** Members of an ensemble that share an analyser describe each form once. */
const KNOWN_FORMS = new WeakMap<Analyser, Memo<FormRow>>();

/** The tagger of any method that chooses among candidates. */
export function tableTagger(
  { tags: names, analyser, text }: StoredTagger,
  prepare: (table: TokenTable) => Decide,
): Tagger {
  const tiers = new Tiers(names, analyser.tagset);
  const formRows = new FormRows(analyser, tiers, text);
  const known =
    KNOWN_FORMS.get(analyser) ?? new Memo((form) => formRows.describe(form, analyser.analyse(form)));
  KNOWN_FORMS.set(analyser, known);
  const table = new TokenTable(tiers, rowsFor(BATCH_TOKENS, BATCH_TOKENS));
  const decide = prepare(table);
  const tags = table.column('tag');
  const confidences = new Float64Array(table.capacity);
  return inBatches((forms, starts) => {
    table.fill(starts, (token) => known.get(forms[token]));
    decide(confidences.fill(1, 0, table.rows));
    const taggings: Tagging[] = [];
    for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
      const tagging: Tagging = { tags: [], confidences: [] };
      for (let token = starts[sentence]; token < starts[sentence + 1]; token++) {
        tagging.tags.push(names[tags[table.rowOf[token]]]);
        tagging.confidences.push(Math.min(1, confidences[table.rowOf[token]]));
      }
      taggings.push(tagging);
    }
    return taggings;
  });
}

/** Decides the open rows of one tier, and narrows them. */
export type DecideTier = (open: number[], confidences: Float64Array) => void;

/** The tagger of a `tierLearner`'s arrays. A tier that was never open in training keeps its likeliest values. */
export function tierTagger(
  stored: StoredTagger,
  prepare: (table: TokenTable, place: number, array: ArrayReader) => DecideTier,
): Tagger {
  return tableTagger(stored, (table) => {
    const deciders = new Map(
      Array.from(stored.array('tiers', 'i32'), (place) => [
        place,
        prepare(table, place, readerUnder(`tier${place}`, stored.array)),
      ]),
    );
    const values = table.column('value');
    return (confidences) => {
      for (const { place, open } of openTiers(table)) {
        const decide = deciders.get(place);
        if (decide) decide(open, confidences);
        else for (const row of open) table.narrow(row, values[row]);
      }
    };
  });
}
