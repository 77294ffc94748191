// Polish dictionaries list `robiłem` and `zrobiłbym` whole, where NKJP has `robił` `em` and `zrobił` `by` `m`.
import { CUT } from './lexicon.ts';

export type AddEntry = (form: string, lemma: string, description: string) => void;

const PERSONAL = /^(?:verb:)?(praet|winien|pot|cond):(sg|pl):([^:]+):(pri|sec|ter)\b/;
const ENDINGS: Record<string, string> = { 'sg pri': 'm', 'sg sec': 'ś', 'pl pri': 'śmy', 'pl sec': 'ście' };
/** The endings themselves, which Morfologik lacks. */
const AGGLUTINANTS = Object.entries(ENDINGS).flatMap(([person, ending]) => [
  [ending, `aglt:${person.replace(' ', ':')}:imperf:nwok`],
  [`e${ending}`, `aglt:${person.replace(' ', ':')}:imperf:wok`],
]);
/** Frequent readings of NKJP that Morfologik lacks or calls otherwise. */
const SUPPLEMENT = [
  ...AGGLUTINANTS.map(([form, tag]) => [form, 'być', tag]),
  ...[
    'to to pred',
    'także także conj',
    'tą ten adj:sg:acc:f:pos',
    'pewien pewny adjc',
    'bardzo bardzo adv:pos',
    'najbardziej bardzo adv:sup',
    'znowu znowu adv',
    'znów znów adv',
    'wraz wraz adv',
  ].map((entry) => entry.split(' ')),
];

interface Split {
  /** The tags that stand as they are. */
  whole: string;
  /** The segments that follow the verb. */
  endings: string[];
  /** Of a masculine singular past form, whose stem may change before an ending: `mógł`, but `mogł` `em`. */
  masculine?: string;
}

function splitOf(description: string): Split {
  const split: Split = { whole: '', endings: [] };
  const whole: string[] = [];
  for (const tag of description.split('+')) {
    const [, name, number, gender, person] = PERSONAL.exec(tag) ?? [];
    const isConditional = name === 'pot' || name === 'cond';
    const isMasculine = number === 'sg' && gender.startsWith('m');
    const ending = ENDINGS[`${number} ${person}`];
    // Nothing neuter speaks, and such forms are spelt like common nouns: `wyłom`.
    if (ending && number === 'sg' && gender.startsWith('n')) continue;
    if (isConditional) split.endings = ending ? ['by', ending] : ['by'];
    else if (ending) split.endings = [isMasculine ? `e${ending}` : ending];
    if (name === 'praet' && isMasculine)
      split.masculine = split.masculine ? `${split.masculine}+${tag}` : tag;
    else if (!isConditional && !ending) whole.push(tag);
  }
  return { ...split, whole: whole.join('+') };
}

/** Passes a dictionary's lines on, with each verb that holds a person ending or `by` marked to be cut. */
export class Agglutination {
  readonly #add: AddEntry;
  readonly #splits = new Map<string, Split>();
  /** By lemma: the masculine past forms that stand free, and those that take endings, with their tags. */
  readonly #stems = new Map<string, Record<'free' | 'bound', Map<string, string>>>();

  constructor(add: AddEntry) {
    this.#add = add;
  }

  add(form: string, lemma: string, description: string): void {
    let split = this.#splits.get(description);
    if (!split) {
      split = splitOf(description);
      this.#splits.set(description, split);
    }
    const { whole, endings, masculine } = split;
    if (whole) this.#add(form, lemma, whole);
    const tail = endings.join('');
    if (!form.endsWith(tail)) return;
    if (tail) this.#add(form, form, CUT + endings.join(CUT));
    if (!masculine) return;
    const stems = this.#stems.get(lemma) ?? { free: new Map(), bound: new Map() };
    this.#stems.set(lemma, stems);
    const stem = form.slice(0, form.length - tail.length);
    const known = stems[tail ? 'bound' : 'free'];
    known.set(stem, known.has(stem) ? `${known.get(stem)}+${masculine}` : masculine);
  }

  finish(): void {
    const marked = (tags: string, mark: string): string => tags.replace(/\+|$/g, `:${mark}$&`);
    for (const [lemma, { free, bound }] of this.#stems) {
      for (const [stem, tags] of free)
        this.#add(stem, lemma, bound.size === 0 || bound.has(stem) ? tags : marked(tags, 'nagl'));
      for (const [stem, tags] of bound) if (!free.has(stem)) this.#add(stem, lemma, marked(tags, 'agl'));
    }
    if (this.#stems.size > 0) for (const [form, lemma, tag] of SUPPLEMENT) this.#add(form, lemma, tag);
  }
}
