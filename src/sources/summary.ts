import { HalvecError } from '../base/errors.ts';
import { formatCount } from '../base/figures.ts';
import { addSkipped, type Skipped } from './chunk.ts';
import { ANNOTATION, OTHER_MARKUP, TABLES } from './recognise.ts';
import { type DroppedTemplates, ranked, sumDropped } from './wikitext/dropped-templates.ts';

export const NO_TEXT_FIELD = 'records with no text';

export interface Tally {
  documents: number;
  tokens: number;
  skipped: Skipped;
  /** The commonest templates that left a hole in a sentence. Absent if none did. */
  droppedTemplates?: DroppedTemplates;
}

export interface InputSummary extends Tally {
  input: string;
}

export interface CorpusSummary extends Tally {
  language: string;
  inputs: InputSummary[];
}

export const emptyTally = (): Tally => ({ documents: 0, tokens: 0, skipped: {} });

export function addTally(total: Tally, { documents, tokens, skipped, droppedTemplates }: Tally): void {
  total.documents += documents;
  total.tokens += tokens;
  addSkipped(total.skipped, skipped);
  if (droppedTemplates) total.droppedTemplates = sumDropped(total.droppedTemplates, droppedTemplates);
}

export const describeSkipped = (skipped: Skipped): string =>
  Object.entries(skipped)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([reason, count]) => `${reason}: ${formatCount(count)}`)
    .join('; ');

const TEMPLATES_SHOWN = 8;

export const describeDropped = (templates: DroppedTemplates): string =>
  ranked(Object.entries(templates))
    .slice(0, TEMPLATES_SHOWN)
    .map(([name, count]) => `{{${name}}} ${formatCount(count)}`)
    .join('; ');

function wayOut(skipped: Skipped, readsTables: boolean): string {
  if (TABLES in skipped && readsTables) return 'Name the column that holds the text with `textField`.';
  if (NO_TEXT_FIELD in skipped) return 'Name the field that holds the text with `textField`.';
  if (OTHER_MARKUP in skipped) return 'Name its format with `from`.';
  if (TABLES in skipped)
    return "Save its text as plain text or JSON Lines; `from: 'text'` reads every column as words.";
  if (ANNOTATION in skipped) return 'Give the folder that holds the texts.';
  return 'Check the input, or leave it out.';
}

export function checkYield({ input, tokens, skipped }: InputSummary, readsTables = false): void {
  if (tokens > 0) return;
  const reasons = describeSkipped(skipped);
  const problem = reasons
    ? `no text was found (skipped ${reasons})`
    : 'this input is empty: it holds no text';
  throw new HalvecError(`${input}: ${problem}. ${wayOut(skipped, readsTables)}`);
}
