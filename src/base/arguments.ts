// Plain JavaScript has no compiler to check a call, so the library checks the kinds of what it is given.
import { UsageError } from './errors.ts';

export interface Kind {
  /** Completes "it must be …". */
  wanted: string;
  fits(value: unknown): boolean;
}

export const STRING: Kind = { wanted: 'a string', fits: (value) => typeof value === 'string' };
export const FUNCTION: Kind = { wanted: 'a function', fits: (value) => typeof value === 'function' };
export const LIST: Kind = { wanted: 'an array', fits: Array.isArray };
export const OBJECT: Kind = {
  wanted: 'an object',
  fits: (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
};

export const listOf = (item: Kind): Kind => ({
  wanted: `an array, each item ${item.wanted}`,
  fits: (value) => Array.isArray(value) && value.every(item.fits),
});

export const STRINGS: Kind = { ...listOf(STRING), wanted: 'an array of strings' };

export const either = (...kinds: Kind[]): Kind => ({
  wanted: kinds.map(({ wanted }) => wanted).join(' or '),
  fits: (value) => kinds.some(({ fits }) => fits(value)),
});

export const optional = ({ wanted, fits }: Kind): Kind => ({
  wanted,
  fits: (value) => value === undefined || fits(value),
});

function describe(value: unknown): string {
  if (typeof value === 'string') return `the string ${JSON.stringify(value.slice(0, 60))}`;
  if (Array.isArray(value)) return value.length > 0 ? 'this array' : 'an empty array';
  if (value instanceof Promise) return 'a promise: await it';
  if (FUNCTION.fits(value)) return FUNCTION.wanted;
  return OBJECT.fits(value) ? 'this object' : String(value);
}

export function checkArgument(name: string, value: unknown, { wanted, fits }: Kind): void {
  if (!fits(value)) throw new UsageError(`${name} must be ${wanted}, not ${describe(value)}.`);
}
