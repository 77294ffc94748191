import { HalvecError, mustBe, UsageError } from '../base/errors.ts';
import { unitVector } from './rows.ts';

/** A word or a vector. */
export type Term = string | ArrayLike<number>;

/** The sum of the `positive` terms' unit vectors, less those of the `negative` ones. */
export interface Combination {
  positive: Term[];
  negative?: Term[];
}

/** A word, an expression such as `rei - homem + mulher`, the same as two lists, or a vector. */
export type Query = Term | Combination;

/** An operator has space on both sides, so that `guarda-sol` and `c++` are words. */
export const OPERATOR = /(?<=\s)([-+−–])(?=\s)/;
const MAX_TERMS = 1000;

const isTerm = (value: unknown): boolean => typeof (value as Term | undefined)?.length === 'number';
const areTerms = (value: unknown): boolean => Array.isArray(value) && value.every(isTerm);

function parseExpression(expression: string): Combination {
  const [first, ...rest] = expression.trim().split(OPERATOR);
  const combination = { positive: [first.trim()], negative: [] as string[] };
  for (let at = 0; at < rest.length; at += 2) {
    combination[rest[at] === '+' ? 'positive' : 'negative'].push(rest[at + 1].trim());
  }
  return combination;
}

function combinationOf(query: Query): Combination {
  if (typeof query === 'string') return parseExpression(query);
  if (isTerm(query)) return { positive: [query as Term] };
  const { positive, negative = [] } = (query ?? {}) as Combination;
  if (areTerms(positive) && areTerms(negative)) return { positive, negative };
  throw mustBe('a query', 'a word, an expression, a vector or {positive, negative}', query);
}

/** The distinct words among a query's terms. */
export function wordsIn(query: Query): string[] {
  const { positive, negative = [] } = combinationOf(query);
  return [...new Set([...positive, ...negative].filter((term) => typeof term === 'string'))];
}

/** Whether a query is running text, and neither a phrase of the table nor an expression, perhaps mistyped. */
export function isText(query: Query, has: (word: string) => boolean): boolean {
  if (typeof query !== 'string' || has(query)) return false;
  const { positive, negative = [] } = parseExpression(query);
  const unknown = ([...positive, ...negative] as string[]).filter((term) => !has(term));
  const leastWords = positive.length > 1 ? 3 : 2;
  return unknown.some((term) => term.split(/\s+/, leastWords).length === leastWords);
}

/** The signed sum of the unit vectors of a query's terms. */
export function combine(
  query: Query,
  dimensions: number,
  vectorOf: (word: string) => Float32Array,
): Float64Array {
  const { positive, negative = [] } = combinationOf(query);
  const terms = [...positive, ...negative];
  if (terms.length === 0 || terms.length > MAX_TERMS) {
    throw new UsageError(`a query takes from 1 to ${MAX_TERMS} words, not ${terms.length}.`);
  }
  const sum = new Float64Array(dimensions);
  for (const [place, term] of terms.entries()) {
    const unit = unitVector(typeof term === 'string' ? vectorOf(term) : checkVector(term, dimensions));
    const sign = place < positive.length ? 1 : -1;
    for (let index = 0; index < dimensions; index++) sum[index] += sign * unit[index];
  }
  return sum;
}

function checkVector(vector: ArrayLike<number>, dimensions: number): Float32Array {
  if (vector.length !== dimensions) {
    throw new UsageError(`the query has ${vector.length} numbers, and the vectors have ${dimensions}.`);
  }
  const values = new Float32Array(vector);
  const faulty = values.findIndex((value) => !Number.isFinite(value));
  if (faulty >= 0) throw new UsageError(`number ${faulty + 1} of the query is not a finite 32-bit float.`);
  return values;
}

export function directionOf(vector: Float32Array | Float64Array, name: string): Float64Array {
  if (vector.every((value) => value === 0)) {
    throw new HalvecError(`the vector of ${name} is all zeros, so nothing is near it or far from it.`);
  }
  return unitVector(vector);
}
