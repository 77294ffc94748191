import { roleOf } from '../../annotated/tagset/roles.ts';
import type { Tagset } from '../../annotated/tagset/tagset.ts';

/** The attributes that words agree in or govern. */
export const ROLES = ['class', 'case', 'number', 'gender'] as const;
export type Role = (typeof ROLES)[number];

/** One attribute, or the grammatical class. Value 0 stands for its absence. */
export interface Tier {
  name: string;
  role?: Role;
  values: string[];
  /** The value of each tag, and of the edge. */
  ofTag: Int32Array;
}

/** A set of a tier's values is 32 bits. Only the rarest values of a large tier share one. */
export const bitOf = (value: number): number => 1 << (value & 31);

/** Numbers the distinct keys from 0, in the order in which they come. */
function numbered(keys: readonly string[]): { numbers: Int32Array; distinct: string[] } {
  const places = new Map([...new Set(keys)].map((key, place) => [key, place]));
  return { numbers: Int32Array.from(keys, (key) => places.get(key) as number), distinct: [...places.keys()] };
}

/** A model's tags taken apart, in the order of deciding: class, case, number, gender, then the rest. */
export class Tiers {
  readonly list: Tier[];
  /** The number that stands for a sentence's edge where a tag is expected. */
  readonly edge: number;
  readonly roles: Partial<Record<Role, Tier>> = {};
  readonly verbal?: Tier;
  readonly person?: Tier;

  constructor(
    readonly tags: readonly string[],
    tagset: Tagset,
  ) {
    const parts = tags.map((tag) => tagset.parse(tag));
    this.edge = tags.length;
    const tiers = tagset.attributes
      .map(({ name, values }, place): Tier => {
        const { numbers, distinct } = numbered([
          '',
          ...parts.map((part) => values[part[place] - 1] ?? ''),
          '',
        ]);
        const role = ROLES.find((role) => role === roleOf(name));
        return { name, role, values: distinct, ofTag: numbers.slice(1) };
      })
      .filter(({ values }) => values.length > 1);
    const rank = ({ role }: Tier): number => (role ? ROLES.indexOf(role) : ROLES.length);
    this.list = tiers.sort((a, b) => rank(a) - rank(b));
    for (const tier of tiers) if (tier.role) this.roles[tier.role] = tier;
    this.verbal = tiers.find(({ name }) => roleOf(name) === 'verbal');
    this.person = tiers.find(({ name }) => roleOf(name) === 'person');
  }

  /** Numbers each tag, and the edge, by its values in some tiers. */
  labels(tiers: readonly Tier[]): Int32Array {
    const keys = Array.from({ length: this.edge + 1 }, (_, tag) =>
      tiers.map(({ ofTag }) => ofTag[tag]).join(),
    );
    return numbered(keys).numbers;
  }

  /** Of case, number and gender, those that the tagset has. */
  get agreeing(): Tier[] {
    return this.list.filter(({ role }) => role && role !== 'class');
  }

  /** The candidate that shares most with a tag; the earlier tiers count more. */
  nearest(tag: number, candidates: readonly number[]): number {
    if (candidates.includes(tag)) return tag;
    const likeness = candidates.map((candidate) =>
      this.list.reduce(
        (sum, { ofTag }, index) => sum + (ofTag[candidate] === ofTag[tag] ? 0.7 ** index : 0),
        0,
      ),
    );
    return candidates[likeness.indexOf(Math.max(...likeness))];
  }
}
