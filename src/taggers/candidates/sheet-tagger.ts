import { readerUnder } from '../arrays.ts';
import { BATCH_TOKENS, inBatches } from '../batching.ts';
import { Memo } from '../memo.ts';
import type { Analyser } from '../morphology/analyser.ts';
import type { ArrayReader, StoredTagger, Tagger, Tagging } from '../tagger.ts';
import { Entries } from './entries.ts';
import { type Entry, rowsFor, Sheet } from './sheet.ts';
import { type Tier, Tiers } from './tiers.ts';

/** Leaves the chosen tags in the sheet's `tag` column, and multiplies each row's confidence by its own. */
export type Decide = (confidences: Float64Array) => void;

/** Yields each tier with the rows at which it is open. The caller narrows those before the next. */
export function* openTiers(sheet: Sheet): Generator<{ tier: Tier; place: number; open: number[] }> {
  for (const [place, tier] of sheet.tiers.list.entries()) {
    if (sheet.tiers.list[place - 1]?.role) sheet.links.update();
    const open = sheet.focus(tier);
    if (open.length > 0) yield { tier, place, open };
  }
}

/** Members of an ensemble that share an analyser describe each form once. */
const KNOWN_FORMS = new WeakMap<Analyser, Memo<Entry>>();

/** The tagger of any method that chooses among candidates. */
export function sheetTagger(
  { tags: names, analyser, text }: StoredTagger,
  prepare: (sheet: Sheet) => Decide,
): Tagger {
  const tiers = new Tiers(names, analyser.tagset);
  const entries = new Entries(analyser, tiers, text);
  const known = KNOWN_FORMS.get(analyser) ?? new Memo((form) => entries.entry(form, analyser.analyse(form)));
  KNOWN_FORMS.set(analyser, known);
  const sheet = new Sheet(tiers, rowsFor(BATCH_TOKENS, BATCH_TOKENS));
  const decide = prepare(sheet);
  const tags = sheet.column('tag');
  const confidences = new Float64Array(sheet.capacity);
  return inBatches((forms, starts) => {
    sheet.fill(starts, (token) => known.get(forms[token]));
    decide(confidences.fill(1, 0, sheet.rows));
    const taggings: Tagging[] = [];
    for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
      const tagging: Tagging = { tags: [], confidences: [] };
      for (let token = starts[sentence]; token < starts[sentence + 1]; token++) {
        tagging.tags.push(names[tags[sheet.rowOf[token]]]);
        tagging.confidences.push(Math.min(1, confidences[sheet.rowOf[token]]));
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
  prepare: (sheet: Sheet, place: number, array: ArrayReader) => DecideTier,
): Tagger {
  return sheetTagger(stored, (sheet) => {
    const deciders = new Map(
      Array.from(stored.array('tiers', 'i32'), (place) => [
        place,
        prepare(sheet, place, readerUnder(`tier${place}`, stored.array)),
      ]),
    );
    const values = sheet.column('value');
    return (confidences) => {
      for (const { place, open } of openTiers(sheet)) {
        const decide = deciders.get(place);
        if (decide) decide(open, confidences);
        else for (const row of open) sheet.narrow(row, values[row]);
      }
    };
  });
}
