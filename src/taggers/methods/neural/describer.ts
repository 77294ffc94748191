import { type Analyser, type Analysis, blend } from '../../../morphology/analyser.ts';
import type { KnownWords } from '../../../morphology/known-words.ts';
import { plainKey } from '../../../text/key.ts';
import { capitalised, casedLike } from '../../../text/letter-case.ts';
import type { TextSettings } from '../../../text/settings.ts';
import { kindOf, type TokenKind } from '../../../text/token-kinds.ts';
import { readingViews } from '../../features/readings.ts';
import { CASING, casingOf, lacksAccents } from '../../features/styles.ts';
import { type Readings, type Word, wordOf } from '../../features/word.ts';
import type { NeuralSettings } from './method.ts';
import { EXAMPLE_OF_KIND } from './stand-ins.ts';

/** A form as the network is told of it. */
export interface StyledForm {
  form: string;
  style: number;
}

/** Where letter case tells nothing, a word is taken for a name so often. */
const NAME_SHARE = 0.15;

/** Says what a form is, in the light of its style: the word that was meant, and the tags that it may have. */
export class Describer {
  readonly #readingsOf?: (listed: number[]) => Readings;

  constructor(
    private readonly settings: NeuralSettings,
    private readonly text: TextSettings,
    private readonly analyser: Analyser,
    private readonly known: KnownWords,
  ) {
    if (analyser.hasLexicon) this.#readingsOf = readingViews(analyser);
  }

  describe(styled: StyledForm): Word {
    const kind = this.#missingKind(styled.form);
    const casing = kind ? CASING.chosen : casingOf(styled.style);
    const form = kind
      ? EXAMPLE_OF_KIND[kind]
      : casing === CASING.uniform
        ? styled.form.toLowerCase()
        : styled.form;
    const { key, shape } = wordOf(form, this.text);
    const spellings = this.known.spellingsOf(key, lacksAccents(styled.style));
    const isInDoubt =
      spellings.length > 1 || (lacksAccents(styled.style) && this.known.frequencyOf(spellings[0].key) === 0);
    return {
      key: spellings[0].key,
      shape,
      casing,
      unaccented: isInDoubt ? key : undefined,
      readings: this.#readingsOf?.(this.analyse(styled).listed),
    };
  }

  /** For a token of the training corpus, `without` is its tag: see `Analyser.analyseWithout`. */
  analyse({ form, style }: StyledForm, without?: number): Analysis {
    const { analyser } = this;
    const of = (spelling: string): Analysis =>
      without === undefined ? analyser.analyse(spelling) : analyser.analyseWithout(spelling, without);
    const kind = this.#missingKind(form);
    if (kind) return analyser.analyse(this.settings.standIns?.[kind] as string);
    const key = plainKey(form);
    const isCased = casingOf(style) < CASING.title;
    return blend(
      this.known
        .spellingsOf(key, lacksAccents(style))
        .flatMap(({ key: meant, share }): [Analysis, number][] => {
          if (isCased) return [[of(meant === key ? form : casedLike(form, meant)), share]];
          return [
            [of(meant), share * (1 - NAME_SHARE)],
            [of(capitalised(meant)), share * NAME_SHARE],
          ];
        }),
    );
  }

  #missingKind(form: string): TokenKind | undefined {
    const { standIns } = this.settings;
    const kind = standIns && kindOf(form);
    return kind && standIns[kind] !== undefined ? kind : undefined;
  }
}
