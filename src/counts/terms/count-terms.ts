// After the words are counted, one more reading of the spool finds the terms, and another counts around them.
import { join } from 'node:path';
import { sumOf } from '../../base/arrays.ts';
import { fileChecksum } from '../../io/checksum.ts';
import { numberedPath } from '../../io/numbered-path.ts';
import { checkpoint, type StageContext } from '../../jobs/stage.ts';
import type { TextSettings } from '../../text/settings.ts';
import type { CountSettings } from '../count-pairs.ts';
import { gatherVocabulary } from '../gather-vocabulary.ts';
import { rowBytes, sumTallies } from '../run.ts';
import type { SegmentInfo } from '../segment.ts';
import { CountSteps } from '../steps.ts';
import { type CountStore, termsPath, vocabularyPath } from '../store.ts';
import { readVocabulary } from '../vocabulary.ts';
import { CANDIDATES_FORMAT, LONGEST_PHRASE, REACH } from './candidates.ts';
import choose from './choose.job.ts';
import describeForms from './forms.job.ts';
import { firstFormId } from './forms.ts';
import settle from './settle.job.ts';
import survey from './survey.job.ts';
import tally from './tally.job.ts';
import { needsCase, writeTerms } from './terms.ts';

export interface TermSettings extends CountSettings, TextSettings {
  /** In place of finding phrases. */
  list?: string[];
}

/** Its id, and at most about one candidate or occurrence. */
const BYTES_A_TOKEN = 12;
/** What is mostly part of a longer name, or has its capitals only in a heading, is no phrase after all. */
const FOUND_SHARE = 0.25;

class TermCounter {
  readonly #paths: { vocabulary: string; forms: string; terms: string };

  constructor(
    private readonly spool: SegmentInfo[],
    private readonly store: CountStore,
    private readonly settings: TermSettings,
    private readonly context: StageContext,
  ) {
    const [forms, terms] = ['forms', 'term ids'].map((name) => join(context.scratch, name));
    this.#paths = { vocabulary: vocabularyPath(store.folder), forms, terms };
  }

  /** Returns how many forms with capitals reach `minCount`. */
  async listForms(): Promise<number> {
    const capitalised = await gatherVocabulary(this.spool, this.settings, this.context, 'forms');
    await this.context.withRunner((runner) => runner.run(describeForms, { ...this.#paths, capitalised }));
    return capitalised.frequencies.length;
  }

  async findTerms(forms: number) {
    const { spool, settings } = this;
    const { words } = this.store;
    const { list, minCount, ...text } = settings;
    const steps = this.#steps(forms);
    const findsPhrases = Boolean(text.phrases && !list);
    const reading = { reach: REACH, bytesAToken: BYTES_A_TOKEN };
    const surveys = needsCase(settings)
      ? await steps.eachBatch('finding terms', spool, reading, (runner, batch, path) =>
          runner.run(survey, { ...this.#paths, batch, foldDigits: text.foldDigits, findsPhrases, path }),
        )
      : [];
    const args = { ...this.#paths, surveys, words, minCount, tokens: sumOf(spool, ({ tokens }) => tokens) };
    const chosen = findsPhrases
      ? await steps.eachRange(
          'choosing phrases',
          rowBytes(surveys, firstFormId(words) + forms, CANDIDATES_FORMAT),
          (runner, range) => runner.run(choose, { ...args, ...range }),
        )
      : [];
    return this.context.withRunner((runner) => runner.run(settle, { ...args, chosen, list, text }));
  }

  async countRows(rows: number, forms: number) {
    const { folder, words, partitions } = this.store;
    const { window, foldDigits } = this.settings;
    const steps = this.#steps(rows + forms);
    const reading = { reach: window + LONGEST_PHRASE, bytesAToken: BYTES_A_TOKEN };
    const runs = await steps.eachBatch('counting terms', this.spool, reading, (runner, batch, path) =>
      runner.run(tally, { ...this.#paths, batch, window, foldDigits, path }),
    );
    const sums = await steps.store('storing terms', runs, { start: words, end: words + rows }, (index) =>
      numberedPath(folder, partitions.length + index),
    );
    return {
      frequencies: sumTallies(runs, 'frequencies', rows),
      partitions: sums.map(({ partition }) => partition),
    };
  }

  #steps(terms: number): CountSteps {
    return new CountSteps(this.context, {
      words: this.store.words,
      bytes: readVocabulary(this.#paths.vocabulary).words.length,
      terms,
    });
  }
}

/** The store with rows for phrases, or for forms with capitals, or both. */
export async function countTerms(
  spool: SegmentInfo[],
  store: CountStore,
  settings: TermSettings,
  context: StageContext,
): Promise<CountStore> {
  const counter = new TermCounter(spool, store, settings, context);
  const listed = needsCase(settings) ? await checkpoint(context, 'forms', () => counter.listForms()) : 0;
  const { names, replaced, found, forms } = await checkpoint(context, 'terms', () =>
    counter.findTerms(listed),
  );
  const { frequencies, partitions } = await counter.countRows(names.offsets.length - 1, listed);
  for (const [row, count] of found.entries())
    if (count < FOUND_SHARE * frequencies[row]) frequencies[row] = 0;
  const path = termsPath(store.folder);
  await writeTerms(path, { names, frequencies, replaced });
  const kept = frequencies.subarray(0, found.length).filter((frequency) => frequency >= settings.minCount);
  return {
    ...store,
    partitions: [...store.partitions, ...partitions],
    terms: {
      phraseRows: found.length,
      phrases: settings.phrases && kept.length,
      forms,
      checksum: await fileChecksum(path),
    },
  };
}
