import { fileError } from '../../base/errors.ts';

/** Fewer lines than this may repeat a form by chance. */
const TELLING_CHANGES = 20;

/** Notices a dictionary whose columns are in another order, which would compile into nonsense. */
export class ColumnOrder {
  #form = '';
  #lemma = '';
  #formChanges = 0;
  #lemmaChanges = 0;
  #lines = 0;
  #tagsFirst = 0;

  see(form: string, lemma: string, tags: string): void {
    this.#lines++;
    if (form !== this.#form) this.#formChanges++;
    if (lemma !== this.#lemma) this.#lemmaChanges++;
    if (!tags.includes(':') && form.includes(':', 1)) this.#tagsFirst++;
    this.#form = form;
    this.#lemma = lemma;
  }

  check(name: string): void {
    // A lemma has many forms, so from line to line it changes less often than the form.
    const isLemmaFirst = this.#lemmaChanges > Math.max(TELLING_CHANGES, 2 * this.#formChanges);
    const first =
      2 * this.#tagsFirst > this.#lines ? 'tags' : isLemmaFirst && "lemmas, as Morfologik's source does";
    if (!first) return;
    throw fileError(name, `the first column holds ${first}. Put the form first, then its lemma and tags.`);
  }
}
