import { EDGES } from '../../features/feature-set.ts';
import { findStyles, STYLES } from '../../features/styles.ts';
import {
  concatenated,
  type Examples,
  formsOfSentences,
  MAX_PIECE_TOKENS,
  sharedIntegers,
  type Tokens,
} from '../../training/examples.ts';
import type { StyledForm } from './describer.ts';
import type { Vary } from './variants.ts';

/** Numbers forms, each in each style, from `EDGES` on. */
export class FormInventory {
  readonly forms: StyledForm[] = [];
  readonly #numbers = Array.from({ length: STYLES }, () => new Map<string, number>());

  idOf(form: string, style: number): number {
    let id = this.#numbers[style].get(form);
    if (id === undefined) {
      id = EDGES + this.forms.push({ form, style }) - 1;
      this.#numbers[style].set(form, id);
    }
    return id;
  }
}

export interface Drawing {
  inventory: FormInventory;
  isStyled: boolean;
  vary: Vary;
  /** Of the sentences, those that are varied. */
  share: number;
  random: () => number;
}

/** The sentences of some corpora end to end, each as it stands or as a variant of the same length. */
export function drawTokens(
  sources: Examples[],
  { inventory, isStyled, vary, share, random }: Drawing,
): Tokens {
  const gold = concatenated(sources.map(({ tokens }) => tokens.gold));
  const ids = sharedIntegers(gold.length);
  const starts = [0];
  const styles = new Uint8Array(MAX_PIECE_TOKENS);
  let at = 0;
  for (const source of sources) {
    for (let sentence = 0; sentence + 1 < source.tokens.starts.length; sentence++) {
      let [forms] = formsOfSentences(source, sentence, sentence + 1);
      if (random() < share) forms = vary(forms, gold.subarray(at), random);
      if (isStyled) findStyles(styles, forms, 0, forms.length);
      for (let place = 0; place < forms.length; place++)
        ids[at++] = inventory.idOf(forms[place], styles[place]);
      starts.push(at);
    }
  }
  return { ids, gold, starts: Int32Array.from(starts) };
}
