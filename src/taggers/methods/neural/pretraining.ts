// Before it sees a tag, the LSTM learns from raw text to guess what kind of word comes next, each way.

import { Tally } from '../../../annotated/tally.ts';
import { keyOf } from '../../../text/key.ts';
import { startsCapital } from '../../../text/letter-case.ts';
import type { TextSettings } from '../../../text/settings.ts';
import { shiftIds } from '../../features/feature-set.ts';
import type { Examples } from '../../training/examples.ts';
import type { Learner, RawText, TrainingSetup } from '../../training/learner.ts';
import type { Task } from './curriculum.ts';
import { NeuralLearner } from './learner.ts';
import { pretrainingSettings } from './presets.ts';

/** So many frequent words are kinds of their own, and so many endings of the others. */
const WORDS = 200;
const ENDINGS = 180;
const [EDGE, RARE] = [0, 1];

/** The ending of a word, which in a name counts for less than its capital. */
const endingOf = (form: string, key: string): string =>
  startsCapital(form) ? `A${key.slice(-1)}` : `-${key.slice(-2)}`;

function neighbourTasks(sample: Examples, text: TextSettings): Task[] {
  const commonest = (count: number, nameOf: (form: string, key: string) => string | undefined): string[] => {
    const tally = new Tally();
    for (const [place, form] of sample.forms.entries()) {
      const name = nameOf(form, keyOf(form, text));
      if (name !== undefined) tally.add(name, sample.counts[place]);
    }
    return tally
      .ranked()
      .slice(0, count)
      .map(([name]) => name);
  };
  const words = new Set(commonest(WORDS, (_, key) => key));
  const endings = commonest(ENDINGS, (form, key) => (words.has(key) ? undefined : endingOf(form, key)));
  const kinds = new Map([...words, ...endings].map((name, place) => [name, RARE + 1 + place]));
  const kindOfForm = (form: string): number => {
    const key = keyOf(form, text);
    return kinds.get(words.has(key) ? key : endingOf(form, key)) ?? RARE;
  };
  return (['rightward', 'leftward'] as const).map((reads) => ({
    name: `next/${reads}`,
    reads,
    lattice: { tags: RARE + 1 + kinds.size, hasTransitions: false },
    answersOf({ forms, tokens: { ids, starts } }) {
      const kindOfId = [EDGE, EDGE, ...forms.map(kindOfForm)];
      const neighbours = new Int32Array(ids.length);
      shiftIds(neighbours, ids, starts, reads === 'rightward' ? 1 : -1);
      return neighbours.map((id) => kindOfId[id]);
    },
  }));
}

export const createPretrainer = (setup: TrainingSetup): Learner =>
  new NeuralLearner(
    setup,
    pretrainingSettings(setup),
    neighbourTasks((setup.rawText as RawText).read(0), setup.text),
  );
