// The columns that look beyond the window. They go by each token's likeliest tag.
import { isFirstOrSecondPerson, isNominative, isNounClass } from '../../../annotated/tagset/roles.ts';
import { hashText } from '../../../kernels/feature-hash.ts';
import { bitOf, type Tiers } from '../tiers.ts';
import type { ColumnName } from './columns.ts';

const NONE = -1;
const BREAKS = new Set([...',.:;()-?!'].map(hashText));
/** What a token is to the links, as bits. */
const [EDGE, BREAK, VERB, NOUN, NOMINATIVE, GOVERNOR] = [1, 2, 4, 8, 16, 32];

/** Whether a token can be the subject of its clause's verb. Models store these numbers, and those below. */
const SUBJECT = { noVerb: 0, unknowable: 1, disagrees: 2, agrees: 3 };
/** Added to those where the verb comes later. */
const BEFORE_VERB = 3;
/** What another nominative of the clause is to its verb. */
const RIVAL = { absent: 0, disagrees: 1, maybeSubject: 2, onlyNominative: 3 };
const RIVAL_KINDS = 4;

/** What the links use of a token table. */
interface Rows {
  tiers: Tiers;
  capacity: number;
  rows: number;
  tags: number[];
  firsts: Int32Array;
  counts: Int32Array;
  nouns: Record<'left' | 'right', Int32Array>;
  column(name: ColumnName): Int32Array;
}

export class Links {
  readonly #kindOfTag: Uint8Array;
  readonly #nominative: number;
  readonly #kinds: Uint8Array;
  readonly #genders: Int32Array;
  readonly #lefts: Int32Array;
  readonly #rights: Int32Array;

  constructor(private readonly table: Rows) {
    const { edge, verbal, roles, list } = table.tiers;
    this.#nominative = roles.case?.values.findIndex(isNominative) ?? NONE;
    this.#kindOfTag = Uint8Array.from({ length: edge + 1 }, (_, tag) => {
      if (tag === edge) return EDGE | GOVERNOR;
      if (isNounClass(list[0].values[list[0].ofTag[tag]]))
        return roles.case?.ofTag[tag] === this.#nominative ? NOUN | NOMINATIVE : NOUN;
      if (verbal?.ofTag[tag]) return roles.case?.ofTag[tag] ? GOVERNOR : VERB | GOVERNOR;
      return roles.gender?.ofTag[tag] ? 0 : GOVERNOR;
    });
    this.#genders = table.column('genders');
    this.#kinds = new Uint8Array(table.capacity);
    [this.#lefts, this.#rights] = [new Int32Array(table.capacity), new Int32Array(table.capacity)];
  }

  update(): void {
    const { table } = this;
    if (table.tiers.list.length === 1) return;
    const [tags, keys, stems] = [table.column('tag'), table.column('key'), table.column('stem')];
    const [lefts, rights] = [this.#lefts, this.#rights];
    const sides = Object.entries({ left: lefts, right: rights }) as ['left' | 'right', Int32Array][];
    const { edge } = table.tiers;
    for (let row = 0; row < table.rows; row++) {
      const kind = this.#kindOfTag[tags[row]];
      this.#kinds[row] = kind === GOVERNOR && BREAKS.has(keys[row]) ? kind | BREAK : kind;
    }
    this.#find(GOVERNOR, 0);
    this.#copy(table.column('governor'), lefts, stems, NONE);
    this.#copy(table.column('followerKey'), rights, keys, NONE);
    this.#find(NOUN, EDGE);
    for (const [side, rows] of sides) {
      table.nouns[side].set(rows.subarray(0, table.rows));
      this.#copy(table.column(`${side}NounTag`), rows, tags, edge);
    }
    this.#find(VERB, EDGE);
    for (const [side, rows] of sides) {
      this.#copy(table.column(`${side}Verb`), rows, stems, NONE);
      this.#copy(table.column(`${side}VerbTag`), rows, tags, edge);
    }
    this.#linkClauses(tags, keys, stems);
  }

  /** For each row, the nearest one of a kind on each side, unless a stop comes first. */
  #find(kind: number, stop: number): void {
    const { rows } = this.table;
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
    for (let row = 0; row < this.table.rows; row++) {
      target[row] = rows[row] === NONE || this.#kinds[row] & EDGE ? fallback : source[rows[row]];
    }
  }

  /** A clause runs from one punctuation mark to the next. */
  #linkClauses(tags: Int32Array, keys: Int32Array, stems: Int32Array): void {
    const { table } = this;
    const [lefts, rights] = [this.#lefts, this.#rights];
    const [verbs, leads, fits] = [
      table.column('clauseVerb'),
      table.column('clauseVerbLead'),
      table.column('clauseVerbFit'),
    ];
    const [cases, rivals, subjects] = [
      table.column('cases'),
      table.column('rivalSubjects'),
      table.column('subjectTag'),
    ];
    this.#find(VERB, EDGE | BREAK);
    for (let row = 0; row < table.rows; row++) {
      const verb = this.#kinds[row] & EDGE ? NONE : lefts[row] === NONE ? rights[row] : lefts[row];
      verbs[row] = verb === NONE ? NONE : stems[verb];
      leads[row] = verb === NONE ? NONE : keys[verb - 1];
      fits[row] =
        verb === NONE ? SUBJECT.noVerb : this.#fit(row, verb, cases[row]) + (verb < row ? 0 : BEFORE_VERB);
    }
    this.#find(NOMINATIVE, EDGE | BREAK);
    const rival = (row: number): number => {
      if (row === NONE) return RIVAL.absent;
      const fit = fits[row] > BEFORE_VERB ? fits[row] - BEFORE_VERB : fits[row];
      if (fit === SUBJECT.unknowable || fit === SUBJECT.disagrees) return RIVAL.disagrees;
      return cases[row] === bitOf(this.#nominative) ? RIVAL.onlyNominative : RIVAL.maybeSubject;
    };
    for (let row = 0; row < table.rows; row++) {
      const subject = lefts[row] === NONE ? rights[row] : lefts[row];
      const isEdge = this.#kinds[row] & EDGE;
      rivals[row] = isEdge ? RIVAL.absent : RIVAL_KINDS * rival(lefts[row]) + rival(rights[row]);
      subjects[row] = isEdge || subject === NONE ? table.tiers.edge : tags[subject];
    }
  }

  #fit(row: number, verb: number, cases: number): number {
    const { tiers, tags, firsts, counts } = this.table;
    const { case: cased, number, gender } = tiers.roles;
    const verbTag = tags[firsts[verb]];
    if (!cased || !number?.ofTag[verbTag] || !(cases & bitOf(this.#nominative))) return SUBJECT.unknowable;
    if (tiers.person && isFirstOrSecondPerson(tiers.person.values[tiers.person.ofTag[verbTag]]))
      return SUBJECT.disagrees;
    const genders = gender?.ofTag[verbTag] ? this.#genders[verb] : ~0;
    for (let at = firsts[row], end = at + counts[row]; at < end; at++) {
      const tag = tags[at];
      if (cased.ofTag[tag] !== this.#nominative || number.ofTag[tag] !== number.ofTag[verbTag]) continue;
      if (genders & bitOf(gender?.ofTag[tag] ?? 0)) return SUBJECT.agrees;
    }
    return SUBJECT.disagrees;
  }
}
