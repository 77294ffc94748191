import { sharedLength } from '../annotated/lexicon/edit.ts';
import { withoutAccents } from '../text/accents.ts';
import { startsLower } from '../text/letter-case.ts';
import type { Analyser } from './analyser.ts';
import { CountTable, rowTotal } from './count-table.ts';
import type { KnownWords } from './known-words.ts';
import {
  classKey,
  LEMMA_ENDING,
  MAX_ENDING,
  MAX_LEMMA_SUFFIX,
  MIN_STEM,
  StoredRules,
  suffixKey,
} from './lemma-rules.ts';

/** How many words a shorter suffix counts for against a longer one's. */
const SMOOTHING = 1;
/** Shorter suffixes are not consulted once they have this little say. */
const MIN_WEIGHT = 0.002;
const CLASS_WEIGHT = 0.3;
/** A lemma that is no word is tried with other vowels if its rule has this probability, or these followers. */
const PROMISING = { bySuffix: 0.02, followers: 3 };
/** What a stem's last vowel may be in its lemma: `repita` and `repetir`, `foge` and `fugir`. */
const VOWEL_CHANGES: Record<string, string> = { i: 'e', u: 'o', o: 'u', e: 'ia', a: 'e' };
const LAST_STEM_VOWEL = /[aeiou][^aeiou]+[aeiou]?$/;

/** Where a possible lemma comes from. */
export interface Proposal {
  /** Its probability by the rules of words that end alike. */
  bySuffix: number;
  /** How many words of the class follow a rule that gives it. */
  followers: number;
  /** The length of the start that the form shares with an irregular form of it. */
  stem: number;
  /** A rule gave it with another vowel or accent. */
  isAltered: boolean;
}

/** Finds the lemmas that a form might have. */
export class LemmaProposer {
  readonly #rules: StoredRules;
  /** By lemma: its classes. */
  readonly #lemmas: CountTable;
  readonly #suffixes: CountTable;
  readonly #tables?: Record<'endings' | 'stems' | 'lemmaEndings', CountTable>;

  constructor(
    private readonly analyser: Analyser,
    private readonly known?: KnownWords,
  ) {
    const table = (name: string): CountTable => new CountTable(`lemmas/${name}`, analyser.read);
    this.#rules = new StoredRules(analyser.read);
    this.#lemmas = table('known');
    this.#suffixes = table('suffixes');
    if (analyser.hasStems)
      this.#tables = {
        endings: table('endings'),
        stems: table('stems'),
        lemmaEndings: table('lemmaEndings'),
      };
  }

  /** How often the corpus has a lemma in a class. */
  uses(lemma: string, name: string): number {
    const cells = this.#lemmas.get(lemma);
    const classes = this.analyser.tagset.attributes[0].values;
    for (let at = 0; at < cells.length; at += 2) if (classes[cells[at]] === name) return cells[at + 1];
    return 0;
  }

  isListedLemma(lemma: string, name: string): boolean {
    const { dictionary, tagset } = this.analyser;
    return dictionary?.lemmasOf(lemma, (tag) => tagset.classOf(tag) === name).includes(lemma) ?? false;
  }

  /** Of a class's words that are written like `example`, the share whose rule passes a test. */
  shareOfRules(name: string, example: string, passes: (rule: string) => boolean): number | undefined {
    const cells = this.#suffixes.get(suffixKey(name, example, 0));
    let passed = 0;
    for (let at = 0; at < cells.length; at += 2)
      if (passes(this.#rules.texts.at(cells[at]))) passed += cells[at + 1];
    return cells.length > 0 ? passed / rowTotal(cells) : undefined;
  }

  /** Whether no lemma of the class ends as this one does. */
  endsOddly(lemma: string, name: string): boolean {
    return this.#tables?.lemmaEndings.get(classKey(name, lemma.slice(-LEMMA_ENDING))).length === 0;
  }

  /** Whether a word starts as an irregular form does, which makes it a form rather than a lemma. */
  hasIrregularStem(word: string, name: string): boolean {
    return Boolean(this.#tables?.stems.get(classKey(name, withoutAccents(word.slice(0, -1)))).length);
  }

  propose(form: string, tag: string, name: string): Map<string, Proposal> {
    const proposals = new Map<string, Proposal>();
    const proposalOf = (lemma: string): Proposal => {
      const proposal = proposals.get(lemma) ?? {
        bySuffix: 0,
        followers: 0,
        stem: 0,
        isAltered: false,
      };
      proposals.set(lemma, proposal);
      return proposal;
    };
    const credit = (rule: number, kind: 'bySuffix' | 'followers', amount: number): void => {
      const lemma = this.#rules.apply(rule, form);
      if (lemma) proposalOf(lemma)[kind] += amount;
    };
    proposalOf(form);
    const weights = new Map<number, number>();
    this.#weighRules(form, tag, 1, weights);
    if (name !== tag) this.#weighRules(form, name, CLASS_WEIGHT, weights);
    for (const [rule, weight] of weights) credit(rule, 'bySuffix', weight);
    if (!this.#tables || !startsLower(form)) return proposals;

    const { endings, stems } = this.#tables;
    const rulesRemoving = (from: number): Uint32Array => endings.get(classKey(name, form.slice(from)));
    for (let from = Math.max(1, form.length - MAX_ENDING); from <= form.length; from++) {
      const rules = rulesRemoving(from);
      for (let at = 0; at < rules.length; at += 2) credit(rules[at], 'followers', rules[at + 1]);
      // A tense that the corpus hardly has may add a known ending to the whole lemma: `ter` and `íamos`.
      if (rules.length > 0 && this.uses(form.slice(0, from), name) > 0) proposalOf(form.slice(0, from));
      if (from < MIN_STEM || (rules.length === 0 && rulesRemoving(from + 1).length === 0)) continue;
      const lemmas = stems.get(classKey(name, withoutAccents(form.slice(0, from))));
      for (let at = 0; at < lemmas.length; at += 2) proposalOf(this.#lemmas.keyAt(lemmas[at])).stem = from;
    }
    if (this.known) addAltered(proposals, form, this.known);
    return proposals;
  }

  #weighRules(form: string, group: string, weight: number, weights: Map<number, number>): void {
    const rows: Uint32Array[] = [];
    for (let length = 0; length <= Math.min(MAX_LEMMA_SUFFIX, form.length); length++) {
      const cells = this.#suffixes.get(suffixKey(group, form, length));
      if (cells.length === 0) break;
      rows.unshift(cells);
    }
    let left = weight;
    for (const cells of rows) {
      const unit = left / (rowTotal(cells) + SMOOTHING);
      for (let at = 0; at < cells.length; at += 2)
        weights.set(cells[at], (weights.get(cells[at]) ?? 0) + unit * cells[at + 1]);
      left = unit * SMOOTHING;
      if (left < MIN_WEIGHT) return;
    }
  }
}

/** Where a good rule gives no word, proposes the words that differ from its result in accents or the stem's vowel. */
function addAltered(proposals: Map<string, Proposal>, form: string, known: KnownWords): void {
  for (const [lemma, proposal] of [...proposals]) {
    const isPromising = proposal.bySuffix >= PROMISING.bySuffix || proposal.followers >= PROMISING.followers;
    if (!isPromising || lemma === form || known.frequencyOf(lemma) > 0) continue;
    const plain = withoutAccents(lemma);
    const at = plain.slice(0, sharedLength(form, 0, lemma)).search(LAST_STEM_VOWEL);
    const changed = [...(VOWEL_CHANGES[plain[at]] ?? '')].map(
      (vowel) => plain.slice(0, at) + vowel + plain.slice(at + 1),
    );
    for (const spelling of [plain, ...changed])
      for (const { key } of known.spellingsOf(spelling, true)) {
        const isWeaker = (proposals.get(key)?.bySuffix ?? -1) < proposal.bySuffix * PROMISING.bySuffix;
        if (isWeaker && key !== form && known.frequencyOf(key) > 0)
          proposals.set(key, { ...proposal, isAltered: true });
      }
  }
}
