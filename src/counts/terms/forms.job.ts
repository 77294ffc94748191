import { defineJob } from '../../jobs/job.ts';
import { withHeap } from '../../jobs/thread-heap.ts';
import { readVocabulary, type Vocabulary } from '../vocabulary.ts';
import { describeForms, writeForms } from './forms.ts';

interface Args {
  vocabulary: string;
  capitalised: Vocabulary;
  forms: string;
}

/** Writes what is known of each word and form. */
export default defineJob('counts/terms/forms', ({ vocabulary, capitalised, forms }: Args) =>
  withHeap((heap) => writeForms(forms, describeForms(heap, readVocabulary(vocabulary), capitalised))),
);
