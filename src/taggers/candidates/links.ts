// The columns that look beyond the window. They go by each token's likeliest tag.
import { hashText } from './hashing.ts';
import type { Sheet } from './sheet.ts';
import { bitOf } from './tiers.ts';

const NONE = -1;
const BREAKS = new Set([...',.:;()-?!'].map(hashText));
/** Classes and persons by their names in NKJP and in Universal Dependencies. */
const NOUNS = /^(subst|depr|ger|ppron12|ppron3|NOUN|PROPN|PRON)$/;
const SPEAKERS = /^(pri|sec|1|2)$/;
/** What a token is to the links, as bits. */
const [EDGE, BREAK, VERB, NOUN, NOMINATIVE, GOVERNOR] = [1, 2, 4, 8, 16, 32];

export class Links {
  readonly #kindOfTag: Uint8Array;
  readonly #nominative: number;
  readonly #kinds: Uint8Array;
  readonly #genders: Int32Array;
  readonly #lefts: Int32Array;
  readonly #rights: Int32Array;

  constructor(private readonly sheet: Sheet) {
    const { edge, verbal, roles, list } = sheet.tiers;
    this.#nominative = roles.case?.values.findIndex((value) => /^nom$/i.test(value)) ?? NONE;
    this.#kindOfTag = Uint8Array.from({ length: edge + 1 }, (_, tag) => {
      if (tag === edge) return EDGE | GOVERNOR;
      if (NOUNS.test(list[0].values[list[0].ofTag[tag]]))
        return roles.case?.ofTag[tag] === this.#nominative ? NOUN | NOMINATIVE : NOUN;
      if (verbal?.ofTag[tag]) return roles.case?.ofTag[tag] ? GOVERNOR : VERB | GOVERNOR;
      return roles.gender?.ofTag[tag] ? 0 : GOVERNOR;
    });
    this.#genders = sheet.column('genders');
    this.#kinds = new Uint8Array(sheet.capacity);
    [this.#lefts, this.#rights] = [new Int32Array(sheet.capacity), new Int32Array(sheet.capacity)];
  }

  update(): void {
    const { sheet } = this;
    if (sheet.tiers.list.length === 1) return;
    const [tags, keys, stems] = [sheet.column('tag'), sheet.column('key'), sheet.column('stem')];
    const [lefts, rights] = [this.#lefts, this.#rights];
    const { edge } = sheet.tiers;
    for (let row = 0; row < sheet.rows; row++) {
      const kind = this.#kindOfTag[tags[row]];
      this.#kinds[row] = kind === GOVERNOR && BREAKS.has(keys[row]) ? kind | BREAK : kind;
    }
    this.#find(GOVERNOR, 0);
    this.#copy(sheet.column('governor'), lefts, stems, NONE);
    this.#copy(sheet.column('followerKey'), rights, keys, NONE);
    this.#find(NOUN, EDGE);
    for (const [side, rows] of [
      ['left', lefts],
      ['right', rights],
    ] as const) {
      sheet.nouns[side].set(rows.subarray(0, sheet.rows));
      this.#copy(sheet.column(`${side}NounTag`), rows, tags, edge);
    }
    this.#find(VERB, EDGE);
    for (const [side, rows] of [
      ['left', lefts],
      ['right', rights],
    ] as const) {
      this.#copy(sheet.column(`${side}Verb`), rows, stems, NONE);
      this.#copy(sheet.column(`${side}VerbTag`), rows, tags, edge);
    }
    this.#linkClauses(tags, keys, stems);
  }

  /** For each row, the nearest one of a kind on each side, unless a stop comes first. */
  #find(kind: number, stop: number): void {
    const { rows } = this.sheet;
    const kinds = this.#kinds;
    for (let row = 0, found = NONE; row < rows; row++) {
      this.#lefts[row] = found;
      found = kinds[row] & kind ? row : kinds[row] & stop ? NONE : found;
    }
    for (let row = rows - 1, found = NONE; row >= 0; row--) {
      this.#rights[row] = found;
      found = kinds[row] & kind ? row : kinds[row] & stop ? NONE : found;
    }
  }

  #copy(target: Int32Array, rows: Int32Array, source: Int32Array, fallback: number): void {
    for (let row = 0; row < this.sheet.rows; row++) {
      target[row] = rows[row] === NONE || this.#kinds[row] & EDGE ? fallback : source[rows[row]];
    }
  }

  /** A clause runs from one punctuation mark to the next. */
  #linkClauses(tags: Int32Array, keys: Int32Array, stems: Int32Array): void {
    const { sheet } = this;
    const [lefts, rights] = [this.#lefts, this.#rights];
    const [verbs, leads, fits] = [
      sheet.column('clauseVerb'),
      sheet.column('clauseVerbLead'),
      sheet.column('clauseVerbFit'),
    ];
    const [cases, rivals, subjects] = [
      sheet.column('cases'),
      sheet.column('rivalSubjects'),
      sheet.column('subjectTag'),
    ];
    this.#find(VERB, EDGE | BREAK);
    for (let row = 0; row < sheet.rows; row++) {
      const verb = this.#kinds[row] & EDGE ? NONE : lefts[row] === NONE ? rights[row] : lefts[row];
      verbs[row] = verb === NONE ? NONE : stems[verb];
      leads[row] = verb === NONE ? NONE : keys[verb - 1];
      fits[row] = verb === NONE ? 0 : this.#fit(row, verb, cases[row]) + (verb < row ? 0 : 3);
    }
    this.#find(NOMINATIVE, EDGE | BREAK);
    // A rival is absent, at odds with the verb, able to be its subject, or able to be nothing else.
    const rival = (row: number): number =>
      row === NONE ? 0 : fits[row] % 3 !== 0 ? 1 : cases[row] === bitOf(this.#nominative) ? 3 : 2;
    for (let row = 0; row < sheet.rows; row++) {
      const subject = lefts[row] === NONE ? rights[row] : lefts[row];
      const isEdge = this.#kinds[row] & EDGE;
      rivals[row] = isEdge ? 0 : 4 * rival(lefts[row]) + rival(rights[row]);
      subjects[row] = isEdge || subject === NONE ? sheet.tiers.edge : tags[subject];
    }
  }

  /** 1 if the verb has no number or the row no nominative; 3 if a nominative of the row agrees with it; else 2. */
  #fit(row: number, verb: number, cases: number): number {
    const { tiers, tags, firsts, counts } = this.sheet;
    const { case: cased, number, gender } = tiers.roles;
    const verbTag = tags[firsts[verb]];
    if (!cased || !number?.ofTag[verbTag] || !(cases & bitOf(this.#nominative))) return 1;
    if (tiers.person && SPEAKERS.test(tiers.person.values[tiers.person.ofTag[verbTag]])) return 2;
    const genders = gender?.ofTag[verbTag] ? this.#genders[verb] : ~0;
    for (let at = firsts[row], end = at + counts[row]; at < end; at++) {
      const tag = tags[at];
      if (cased.ofTag[tag] !== this.#nominative || number.ofTag[tag] !== number.ofTag[verbTag]) continue;
      if (genders & bitOf(gender?.ofTag[tag] ?? 0)) return 3;
    }
    return 2;
  }
}
