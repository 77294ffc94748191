import { fileError } from '../../base/errors.ts';

/** Fewer lines than this may repeat a form by chance. */
const TELLING_CHANGES = 20;

/** As a form and its lemma mostly do, in any language that inflects at the end, and a word and its tag seldom. */
const beginAlike = (a: string, b: string): boolean =>
  a[1] === b[1] && a[0].toLowerCase() === b[0].toLowerCase();

/** Notices a dictionary whose columns are in another order, which would compile into nonsense. */
export class ColumnOrder {
  #form = '';
  #lemma = '';
  #formChanges = 0;
  #lemmaChanges = 0;
  #lines = 0;
  /** Lines whose last cell begins as another does, so that the remaining one seems to hold the tags. */
  #tagsFirst = 0;
  #tagsSecond = 0;

  see(form: string, lemma: string, tags: string): void {
    this.#lines++;
    if (form !== this.#form) this.#formChanges++;
    if (lemma !== this.#lemma) this.#lemmaChanges++;
    if (!beginAlike(form, lemma)) {
      if (beginAlike(form, tags)) this.#tagsSecond++;
      else if (beginAlike(lemma, tags) || (!tags.includes(':') && form.includes(':', 1))) this.#tagsFirst++;
    }
    this.#form = form;
    this.#lemma = lemma;
  }

  check(name: string): void {
    const problem = this.#problem();
    if (problem) throw fileError(name, `${problem}. Put the form first, then its lemma and tags.`);
  }

  #problem(): string | undefined {
    if (2 * this.#tagsFirst > this.#lines) return 'the first column holds tags';
    if (2 * this.#tagsSecond > this.#lines) return 'the second column holds tags';
    // A lemma has many forms, so from line to line it changes less often than the form.
    const isLemmaFirst = this.#lemmaChanges > Math.max(TELLING_CHANGES, 2 * this.#formChanges);
    return isLemmaFirst ? "the first column holds lemmas, as Morfologik's source does" : undefined;
  }
}
