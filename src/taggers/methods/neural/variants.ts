// Training sees each sentence as it stands, or as someone might have typed it.

import { withoutAccents } from '../../../text/accents.ts';
import { capitalised, startsCapital } from '../../../text/letter-case.ts';
import type { TokenKind } from '../../../text/token-kinds.ts';
import type { Forms } from '../../tagger.ts';
import type { TrainingSetup } from '../../training/learner.ts';
import type { NeuralSettings } from './method.ts';
import { EXAMPLE_OF_KIND } from './stand-ins.ts';

/** Of the variants: those without accents, and those that lose only some. */
const UNACCENTED_SHARE = 0.35;
const CARELESS_SHARE = 0.1;
/** Of the variants: those with a token of a kind that the corpus lacks. */
const STAND_IN_SHARE = 0.15;

type Recase = (form: string, place: number) => string;

const upper: Recase = (form) => form.toUpperCase();
const lower: Recase = (form) => form.toLowerCase();

/** Each gives the way to write the tokens of a sentence of some length. */
const CASINGS: ((random: () => number, length: number) => Recase)[] = [
  () => upper,
  () => lower,
  () => lower,
  (random) => {
    const minor = random() < 0.5 ? 0 : 3;
    return (form) => (form.length > minor ? capitalised(form) : form);
  },
  // A telephone capitalises the first word, and nobody the names.
  () => (form, place) => (place === 0 ? form : form.toLowerCase()),
  // A few words are stressed, or are a heading.
  (random, length) => {
    const start = Math.floor(random() * length);
    const end = start + 1 + Math.floor(random() * 4);
    const stress = random() < 0.5 ? upper : capitalised;
    return (form, place) => (place >= start && place < end ? stress(form, place) : form);
  },
];

function retype(forms: string[], random: () => number): string[] {
  const draw = random();
  const loss = draw < UNACCENTED_SHARE ? 1 : draw < UNACCENTED_SHARE + CARELESS_SHARE ? 0.5 : 0;
  const keepsCase = loss > 0 && random() < 0.5;
  const cased = keepsCase
    ? forms
    : forms.map(CASINGS[Math.floor(random() * CASINGS.length)](random, forms.length));
  return cased.map((form) => (loss > 0 && random() < loss ? withoutAccents(form) : form));
}

/** Returns the function that puts an example of a missing kind in the place of a lone name, or of a mark. */
function standInPlacer({ examples: { tags }, analyser }: TrainingSetup, { standIns = {} }: NeuralSettings) {
  const classOf = (tag: number): string => analyser.tagset.classOf(tags[tag]);
  const kinds = Object.entries(standIns).map(([kind, form]) => ({
    example: EXAMPLE_OF_KIND[kind as TokenKind],
    tag: analyser.analyse(form).tags[0],
    isName: startsCapital(form),
  }));
  return (written: Forms, forms: string[], gold: Int32Array, random: () => number): void => {
    if (kinds.length === 0 || random() >= STAND_IN_SHARE) return;
    const { example, tag, isName } = kinds[Math.floor(random() * kinds.length)];
    const isLoneName = (place: number): boolean =>
      startsCapital(written[place]) &&
      (!isName || classOf(gold[place]) === classOf(tag)) &&
      place > 0 &&
      !startsCapital(written[place + 1] ?? '') &&
      (place === 1 || !startsCapital(written[place - 1]));
    const takesName = example !== EXAMPLE_OF_KIND.emoticon && random() < 0.5;
    const places = [...written.keys()].filter(
      takesName ? isLoneName : (place) => /^[.,!?:«"]$/.test(written[place]),
    );
    if (places.length === 0) return;
    const place = places[Math.floor(random() * places.length)];
    forms[place] = example;
    if (classOf(gold[place]) !== classOf(tag)) gold[place] = tag;
  };
}

/** Gives a sentence's forms as someone might have typed them, and changes its tags where that needs it. */
export type Vary = (forms: string[], gold: Int32Array, random: () => number) => string[];

export function createVarier(setup: TrainingSetup, settings: NeuralSettings): Vary {
  const placeStandIn = standInPlacer(setup, settings);
  return (written, gold, random) => {
    const forms = retype(written, random);
    placeStandIn(written, forms, gold, random);
    return forms;
  };
}
