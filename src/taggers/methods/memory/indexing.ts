import type { Arrays } from '../../../base/named-arrays.ts';
import { BLOCK, codePlace } from '../../../kernels/overlap.ts';
import { CODES, NODE_CELLS } from './instances.ts';

/** A larger group is split, and neither part may be smaller than the least. */
const MAX_GROUP = 4096;
const MIN_GROUP = 512;
/** Splits are judged on a sample of the group, with the rarer labels taken as one. */
const SAMPLE = 4096;
const LABELS = 32;

/** The feature and code that leave the purest two parts, by Gini's measure. */
function bestSplit(
  codes: Uint8Array,
  labels: Uint16Array,
  features: number,
  members: Int32Array,
): [number, number] | undefined {
  const counts = new Int32Array(features * CODES * LABELS);
  const totals = new Int32Array(LABELS);
  const step = Math.ceil(members.length / SAMPLE);
  const size = Math.ceil(members.length / step);
  for (let at = 0; at < members.length; at += step) {
    const label = Math.min(LABELS - 1, labels[members[at]]);
    totals[label]++;
    for (let feature = 0; feature < features; feature++)
      counts[(feature * CODES + codes[members[at] * features + feature]) * LABELS + label]++;
  }
  let [best, bestPurity] = [-1, 0];
  for (let split = 0; split < features * CODES; split++) {
    let inside = 0;
    let squaresIn = 0;
    let squaresOut = 0;
    for (let label = 0; label < LABELS; label++) {
      const count = counts[split * LABELS + label];
      inside += count;
      squaresIn += count * count;
      squaresOut += (totals[label] - count) ** 2;
    }
    if (Math.min(inside, size - inside) * step < MIN_GROUP) continue;
    const purity = squaresIn / inside + squaresOut / (size - inside);
    if (purity > bestPurity) [best, bestPurity] = [split, purity];
  }
  return best < 0 ? undefined : [Math.floor(best / CODES), best % CODES];
}

/** Sorts instances, given as rows of codes, into groups under a tree of their most telling features. */
export function indexInstances(codes: Uint8Array, labels: Uint16Array, features: number): Arrays {
  const nodes: number[] = [];
  const groups: Int32Array[] = [];
  const grow = (members: Int32Array): number => {
    const split = members.length > MAX_GROUP ? bestSplit(codes, labels, features, members) : undefined;
    // A large group that nothing splits has much the same tokens throughout, and some of them will do.
    if (!split) return ~(groups.push(members.subarray(0, 2 * MAX_GROUP)) - 1);
    const [feature, code] = split;
    const node = nodes.push(feature, code, 0, 0) - NODE_CELLS;
    nodes[node + 2] = grow(members.filter((member) => codes[member * features + feature] === code));
    nodes[node + 3] = grow(members.filter((member) => codes[member * features + feature] !== code));
    return node;
  };
  grow(Int32Array.from(labels.keys()));

  const room = ({ length }: Int32Array): number => Math.ceil(length / BLOCK) * BLOCK;
  const total = groups.reduce((sum, members) => sum + room(members), 0);
  const stored = {
    codes: new Uint8Array(total * features),
    labels: new Uint16Array(total),
    groups: new Int32Array(2 * groups.length),
  };
  let first = 0;
  for (const [group, members] of groups.entries()) {
    stored.groups.set([first, members.length], 2 * group);
    for (let at = 0; at < members.length; at++) {
      const place = codePlace(first + at, 0, features);
      stored.labels[first + at] = labels[members[at]];
      for (let feature = 0; feature < features; feature++)
        stored.codes[place + feature * BLOCK] = codes[members[at] * features + feature];
    }
    first += room(members);
  }
  return { ...stored, nodes: Int32Array.from(nodes) };
}
