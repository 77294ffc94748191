import { tagOfPart } from '../../annotated/entities.ts';
import type { Sentence, TaggedToken } from '../../annotated/sentence.ts';
import { FormList } from '../../text/form-list.ts';
import { plainKey } from '../../text/key.ts';
import type { Model } from '../model/model.ts';
import type { Forms, Tagging } from '../tagger.ts';
import { type Override, type OverrideText, parseOverrides, withPartsOfSpeech } from './list.ts';
import { createStandIns, type StandIns } from './stand-ins.ts';

/** What an override says of one token. */
interface Binding {
  index: number;
  tag: string;
  lemma?: string;
}

/** Binds a model of any method to a user's forms. */
export class Overrides {
  readonly forms = new FormList<Override>();
  readonly #model: Model;
  #standIn?: StandIns;

  constructor(
    given: OverrideText,
    model: Model,
    private readonly spellsEntities: boolean,
  ) {
    this.#model = model;
    const { tagger, conventions, column } = model.meta;
    const tags = column === 'feats' ? withPartsOfSpeech(tagger.tags) : tagger.tags;
    const contractions = new Map(conventions.multiwords.map(([key, ...words]) => [key, words.join(' ')]));
    for (const entry of parseOverrides(given, tags)) {
      this.forms.add(entry.form, entry);
      // A treebank's own tokens have `Banco de o Brasil`.
      const words = entry.form.split(' ');
      const apart = words.map((word) => contractions.get(plainKey(word)) ?? word).join(' ');
      if (words.length > 1 && apart !== entry.form) this.forms.add(apart, entry);
    }
  }

  /**
   * Where the model gives a bound token another tag, the sentence is tagged again with a stand-in in its place, so that
   * the neighbours fit the tag that it will have. `spellings` are changed.
   */
  tag(sentences: Sentence[], spellings: string[][], withConfidences: boolean): Tagging[] {
    const taggings = this.#model.tag(spellings, withConfidences);
    const bindings = sentences.map(({ tokens }) => this.#bindingsOf(tokens));
    const changed = [...sentences.keys()].filter((place) =>
      this.#putStandIns(spellings[place], taggings[place].tags, bindings[place]),
    );
    const again: Forms[] = changed.map((place) => spellings[place]);
    for (const [at, tagging] of this.#model.tag(again, withConfidences).entries())
      taggings[changed[at]] = tagging;
    for (const [place, { tags, confidences }] of taggings.entries()) {
      for (const { index, tag } of bindings[place]) {
        tags[index] = tag;
        if (withConfidences) confidences[index] = 1;
      }
    }
    return taggings;
  }

  giveLemmas(sentences: Sentence[]): void {
    for (const { tokens } of sentences)
      for (const { index, lemma } of this.#bindingsOf(tokens)) if (lemma) tokens[index].lemma = lemma;
  }

  #putStandIns(spellings: string[], tags: string[], bindings: Binding[]): boolean {
    const typeOf = (tag: string): string => (this.spellsEntities ? tag.slice(2) : tag);
    const { tagset } = this.#model.analyser;
    const wrong = bindings.filter(
      ({ index, tag }) => typeOf(tags[index]) !== typeOf(tag) && tagset.classOf(tags[index]) !== tag,
    );
    for (const { index, tag, lemma } of wrong) {
      this.#standIn ??= createStandIns(this.#model);
      // Only models of BIOES have the tags that close an entity.
      const shown = this.spellsEntities ? tagOfPart(tag, true, false) : tag;
      spellings[index] = this.#standIn(spellings[index], shown, lemma);
    }
    return wrong.length > 0;
  }

  /** A form is one token of raw text, but may be several of those that came ready. */
  #bindingsOf(tokens: TaggedToken[]): Binding[] {
    const bindings: Binding[] = [];
    for (let first = 0; first < tokens.length; first++) {
      const match = this.forms.matchAt(tokens, first);
      if (!match) continue;
      const { form, tag, lemma } = match.entry;
      const count = match.last - first + 1;
      // The model's rules for lemmas are those of single words.
      const whole = lemma ?? (form.includes(' ') && this.#model.analyser.hasLemmas ? form : undefined);
      const lemmas = count === 1 ? [whole] : whole?.split(' ');
      for (let word = 0; word < count; word++) {
        bindings.push({
          index: first + word,
          tag: this.spellsEntities ? tagOfPart(tag, word === 0, word === count - 1) : tag,
          lemma: lemmas?.length === count ? lemmas[word] : undefined,
        });
      }
      first = match.last;
    }
    return bindings;
  }
}
