import { inputError } from '../../base/errors.ts';
import type { Reading, Sentence, TaggedToken } from '../sentence.ts';
import { type ParseContext, quoted } from './format.ts';

/** Gathers the tokens of the formats that list readings and mark a missing space before a token. */
export class SentenceBuilder {
  readonly #context: ParseContext;
  #sentence: Sentence = { tokens: [] };
  #previous?: TaggedToken;
  #readings: Reading[] = [];
  #chosen?: Reading & { line: number };
  #lastLine = 0;

  constructor(context: ParseContext) {
    this.#context = context;
  }

  noSpace(): void {
    if (this.#previous) this.#previous.noSpaceAfter = true;
  }

  /** Of the token under way. The first that is chosen gives it its tag. */
  reading(lemma: string, tag: string, isChosen: boolean, line: number): void {
    if (!tag) throw inputError(this.#context.name, line, 'this reading has no tag. Give it one.');
    this.#readings.push({ lemma, tag });
    this.#lastLine = line;
    if (isChosen) this.#chosen ??= { lemma, tag, line };
  }

  token(form: string | undefined, line: number): void {
    const { name, tagsOptional, onTag } = this.#context;
    const readings = this.#readings;
    const chosen =
      this.#chosen ?? (readings.length === 1 ? { ...readings[0], line: this.#lastLine } : undefined);
    if (form === undefined) throw inputError(name, line, 'this token has no orth. Give it one.');
    if (!chosen && !tagsOptional)
      throw inputError(
        name,
        line,
        `no reading of ${quoted(form)} is chosen. Mark one as disamb, or tag the file.`,
      );
    const token: TaggedToken = { form, tag: chosen?.tag ?? '' };
    if (chosen?.lemma) token.lemma = chosen.lemma;
    if (readings.length > 1) token.readings = readings;
    if (chosen) onTag?.(chosen.tag, chosen.line);
    this.#sentence.line ??= line;
    this.#sentence.tokens.push(token);
    this.#previous = token;
    this.#readings = [];
    this.#chosen = undefined;
  }

  endSentence(): void {
    if (this.#sentence.tokens.length === 0) return;
    this.#context.emit(this.#sentence);
    this.#sentence = { tokens: [] };
  }

  startParagraph(): void {
    this.endSentence();
    this.#sentence.startsParagraph = true;
  }
}

/** A token's readings as they are written out, its own among them. A missing lemma becomes the form. */
export function readingsOf(token: TaggedToken): (Reading & { isChosen: boolean })[] {
  const { form, tag, lemma = form, readings = [] } = token;
  const listed = readings.map((other) => ({
    ...other,
    isChosen: other.tag === tag && other.lemma === lemma,
  }));
  return listed.some(({ isChosen }) => isChosen) ? listed : [...listed, { lemma, tag, isChosen: true }];
}
