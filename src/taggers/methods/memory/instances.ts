import type { ArrayReader } from '../../../base/named-arrays.ts';
import { OverlapSearch } from '../../../kernels/overlap.ts';
import type { TokenTable } from '../../features/table/token-table.ts';
import type { MemorySettings } from './method.ts';

/** Writes a row's features as a byte each, from `at` on. Two values share a byte one time in 256. */
export function encode(
  codes: Uint8Array,
  at: number,
  table: TokenTable,
  templates: Int32Array[],
  row: number,
): void {
  table.findAgreement(row);
  for (let feature = 0; feature < templates.length; feature++)
    codes[at + feature] = table.hash(feature, templates[feature], row) >>> 24;
}

export const CODES = 256;

/** What it costs to differ from a query in a feature: the sum of a part for all, for the group, and for the code. */
export type Weights = Record<'shared' | 'ofGroup' | 'ofCode', Float32Array>;

/** A node of the index is a feature, a code, and the children with and without it. Leaf `n` is the child `~n`. */
export const NODE_CELLS = 4;

/** The remembered tokens of one tier. An index leads a query to a group of them, which is searched in full. */
export class Instances {
  readonly search: OverlapSearch;
  readonly labels: Uint16Array;
  /** The first instance of each group and their number. */
  readonly groups: Int32Array;
  /** The vote of a neighbour, by how much further it is than the nearest. */
  readonly votes: Float64Array;
  readonly #nodes: Int32Array;

  constructor(array: ArrayReader, features: number, { neighbors, reach }: MemorySettings) {
    this.search = new OverlapSearch(array('codes', 'u8'), features, neighbors);
    this.labels = array('labels', 'u16');
    this.groups = array('groups', 'i32');
    this.votes = Float64Array.from({ length: 256 }, (_, distance) => Math.exp(-distance / reach));
    this.#nodes = array('nodes', 'i32');
  }

  /** The group of the search's query. */
  group(): number {
    const nodes = this.#nodes;
    const { query } = this.search;
    let node = nodes.length > 0 ? 0 : ~0;
    while (node >= 0) node = nodes[node + (query[nodes[node]] === nodes[node + 1] ? 2 : 3)];
    return ~node;
  }

  /** Returns how many neighbours the search's query has in a group. */
  find(group: number, { shared, ofGroup, ofCode }: Weights, skipped?: number): number {
    const { query, weights } = this.search;
    for (let feature = 0; feature < query.length; feature++) {
      const weight =
        shared[feature] + ofGroup[group * query.length + feature] + ofCode[feature * CODES + query[feature]];
      weights[feature] = Math.max(0, Math.min(255, weight + 0.5));
    }
    return this.search.search(this.groups[2 * group], this.groups[2 * group + 1], skipped);
  }
}
