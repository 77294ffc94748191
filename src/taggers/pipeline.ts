import { legalTags, type Scheme, schemeOf } from '../annotated/entities.ts';
import { markEntities } from '../annotated/entity-marks.ts';
import {
  type Column,
  type FeatureColumns,
  featureColumnsOf,
  formsOf,
  type Sentence,
} from '../annotated/sentence.ts';
import { Lemmatiser } from '../morphology/lemmatiser.ts';
import { type Conventions, withUsersAbbreviations } from '../segmentation/conventions.ts';
import { Segmenter } from '../segmentation/segmenter.ts';
import type { Abbreviations } from '../text/abbreviations.ts';
import { type Block, BlockCutter, type Cutting, proseCutting } from '../text/blocks.ts';
import { rulesFor } from '../text/languages/index.ts';
import { unwrapText } from '../text/wrapping.ts';
import type { Model } from './model/model.ts';
import type { OverrideText } from './overrides/list.ts';
import { Overrides } from './overrides/overrides.ts';
import type { Forms } from './tagger.ts';

/** Returns the function that changes forms, in place, to the spellings that the training corpus has for them. */
export function respeller(conventions: Conventions): (sentences: string[][]) => string[][] {
  const spellings = new Map(conventions.spellings);
  return (sentences) => {
    for (const forms of sentences) {
      for (let index = 0; index < forms.length; index++)
        forms[index] = spellings.get(forms[index]) ?? forms[index];
    }
    return sentences;
  };
}

/** What a user adds to a model without training it. */
export interface UserLists {
  abbreviations?: Abbreviations;
  overrides?: OverrideText;
}

/** The steps from text to tagged sentences: cutting and spelling as the model's corpus does, tagging, lemmas. */
export class Pipeline {
  readonly language: string;
  /** Every tag that it can give, the most frequent first. */
  readonly tags: readonly string[];
  /** The CoNLL-U column that its tags belong in. */
  readonly column: Column;
  readonly #model: Model;
  readonly #respell: (sentences: string[][]) => string[][];
  readonly #lemmatiser?: Lemmatiser;
  /** By tag, where tags stand for two columns. */
  readonly #columns?: Map<string, FeatureColumns>;
  /** Where the tags spell entities. */
  readonly #scheme?: Scheme;
  readonly #overrides?: Overrides;
  #segmenter?: Segmenter;

  constructor(
    model: Model,
    readonly lists: UserLists = {},
  ) {
    this.language = model.meta.text.language;
    this.tags = model.meta.tagger.tags;
    this.column = model.meta.column;
    this.#model = model;
    if (this.column === 'feats')
      this.#columns = new Map(this.tags.map((tag) => [tag, featureColumnsOf(tag)]));
    if (model.analyser.hasLemmas)
      this.#lemmatiser = new Lemmatiser(model.analyser, rulesFor(this.language), model.knownWords);
    this.#respell = respeller(model.meta.conventions);
    this.#scheme = model.meta.scheme ?? schemeOf(this.tags);
    if (lists.overrides) this.#overrides = new Overrides(lists.overrides, model, this.#scheme !== undefined);
  }

  /** How raw text is cut into blocks that `tagBlock` can take one by one. */
  get cutting(): Cutting {
    return proseCutting(this.#getSegmenter().rules);
  }

  /** The sentences of raw text, with lemmas. At most a block is worked on between two of them. */
  *sentences(text: string): Generator<Sentence> {
    for (const block of this.#blocksOf(text)) yield* this.lemmatise(this.tagBlock(block));
  }

  /** The same for each of many texts, which is faster than one by one if they are short. */
  tagTexts(texts: readonly string[]): Sentence[][] {
    const segmenter = this.#getSegmenter();
    const cut = texts.map((text) =>
      [...this.#blocksOf(text)].map((block) => segmenter.segment(block.text, block.offset)),
    );
    const sentences = cut.map((blocks) => blocks.flatMap((block) => block.sentences));
    this.lemmatise(
      this.#fill(
        sentences.flat(),
        cut.flat().flatMap(({ spellings }) => spellings),
      ),
    );
    return sentences;
  }

  /** Tags sentences that are already cut into tokens. */
  tagTokens(sentences: readonly Forms[]): Sentence[] {
    const untagged = sentences.map((forms) => ({ tokens: forms.map((form) => ({ form, tag: '' })) }));
    return this.lemmatise(this.retag(untagged));
  }

  /** Tags a piece of a longer raw text, without lemmas. */
  tagBlock({ text, offset, linesEnd }: Block, withConfidences?: boolean): Sentence[] {
    const { sentences, spellings } = this.#getSegmenter().segment(text, offset, linesEnd);
    return this.#fill(sentences, spellings, withConfidences);
  }

  /** Replaces the tags of sentences in place. */
  retag(sentences: Sentence[], withConfidences?: boolean): Sentence[] {
    return this.#fill(sentences, sentences.map(formsOf), withConfidences);
  }

  /** Gives tagged tokens their lemmas, if the model has any; `keepsGiven` spares those that have one. */
  lemmatise(sentences: Sentence[], keepsGiven = false): Sentence[] {
    const lemmatiser = this.#lemmatiser;
    if (lemmatiser) {
      for (const { tokens } of sentences)
        for (const token of tokens)
          if (!(keepsGiven && token.lemma)) token.lemma = lemmatiser.lemmaOf(token.form, token.tag);
    }
    this.#overrides?.giveLemmas(sentences);
    return sentences;
  }

  /** Whether the training corpus holds this form, case included. */
  isKnown(form: string): boolean {
    return this.#model.isKnown(form);
  }

  get hasLexicon(): boolean {
    return this.#model.analyser.hasLexicon;
  }

  /** Whether the model's dictionary, or without one its training corpus, lacks this reading. */
  lacksReading(form: string, tag: string): boolean {
    return this.#model.analyser.lacksReading(form, tag);
  }

  #blocksOf(text: string): Iterable<Block> {
    return new BlockCutter(this.cutting).push(unwrapText(text), true);
  }

  #getSegmenter(): Segmenter {
    const { meta, analyser, knownWords } = this.#model;
    this.#segmenter ??= new Segmenter(
      withUsersAbbreviations(meta.conventions, this.lists.abbreviations ?? []),
      this.language,
      analyser,
      knownWords,
      this.#overrides?.forms,
    );
    return this.#segmenter;
  }

  #fill(sentences: Sentence[], spellings: string[][], withConfidences = true): Sentence[] {
    const columns = withConfidences && this.#columns;
    const shown = this.#respell(spellings);
    const taggings =
      this.#overrides?.tag(sentences, shown, withConfidences) ?? this.#model.tag(shown, withConfidences);
    for (const [place, { tags: given, confidences }] of taggings.entries()) {
      const { tokens } = sentences[place];
      // Votes, overrides and most methods choose a tag without regard to the one before.
      const tags = this.#scheme ? legalTags(given, this.#scheme) : given;
      for (let index = 0; index < tokens.length; index++) {
        tokens[index].tag = tags[index];
        if (columns) Object.assign(tokens[index], columns.get(tags[index]) ?? featureColumnsOf(tags[index]));
        if (withConfidences) tokens[index].confidence = Math.round(confidences[index] * 1e4) / 1e4;
      }
      if (this.#scheme && withConfidences) markEntities(sentences[place]);
    }
    return sentences;
  }
}
