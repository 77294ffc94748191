// Tagged sentences that a program holds or streams.
import * as z from 'zod/mini';
import { mustBe, UsageError } from '../base/errors.ts';
import type { Stream } from '../base/options.ts';
import { type Corpus, type CorpusOptions, declaredLanguage } from './read.ts';
import type { Sentence } from './sentence.ts';
import { TagCheck } from './tagset/read.ts';

/** As a tagger gives it, or as pairs of a form and a tag. */
export type GivenSentence = Sentence | readonly (readonly [form: string, tag: string])[];

const NAME = 'the given sentences';

/** What a cell of any corpus file can hold. Each error completes "it must be …". */
const line = 'a string with no tab or line break';
const cell = z.string(line).check(z.regex(/^[^\t\n\r]*$/, line));
const mark = z.optional(z.boolean('true or false'));
const place = z.int("a token's index");
const token = z.object(
  { form: cell, tag: cell.check(z.regex(/\S/, 'a tag')), lemma: z.optional(cell), noSpaceAfter: mark },
  '{form, tag} or [form, tag]',
);
const multiwords = z.array(
  z.object({ form: cell, first: place, last: place }, '{form, first, last}'),
  'an array',
);
const SENTENCE = z
  .object(
    { tokens: z.array(token, 'an array'), multiwords: z.optional(multiwords), startsParagraph: mark },
    '{tokens: [{form, tag}]}, or an array of [form, tag]',
  )
  .check(
    z.refine(
      ({ tokens, multiwords = [] }) =>
        multiwords.every(
          ({ first, last }, at) =>
            (multiwords[at - 1]?.last ?? -1) < first && first < last && last < tokens.length,
        ),
      { path: ['multiwords'], error: 'spans of two tokens or more, in order and inside the sentence' },
    ),
  );

const asToken = (item: unknown) =>
  Array.isArray(item) && item.length === 2 ? { form: item[0], tag: item[1] } : item;

/** A copy with only what training reads. */
function checked(given: unknown, number: number): Sentence {
  const sentence = Array.isArray(given) ? { tokens: given.map(asToken) } : given;
  const { data, error } = SENTENCE.safeParse(sentence);
  if (!error) return { ...data, line: number };
  const [{ path, message }] = error.issues;
  const value = path.reduce((holder, key) => Object(holder)[key], sentence);
  throw mustBe(
    `${path.length > 0 ? `${z.core.toDotPath(path)} in ` : ''}sentence ${number} of \`inputs\``,
    message,
    value,
  );
}

export async function takeCorpus(given: Stream<unknown>, options: CorpusOptions): Promise<Corpus> {
  const check = await TagCheck.open(options);
  const sentences: Sentence[] = [];
  let number = 0;
  for await (const item of given) {
    options.signal?.throwIfAborted();
    const sentence = checked(item, ++number);
    for (const { tag } of sentence.tokens) check.note(tag, NAME, number);
    if (sentence.tokens.length > 0) sentences.push(sentence);
  }
  if (sentences.length === 0) throw new UsageError('`inputs` holds no tagged sentence.');
  return {
    sentences,
    format: 'conllu',
    language: declaredLanguage('', sentences),
    tagset: check.settle(),
    fileOf: () => NAME,
  };
}
