// The two ways in which fields tag a table. Each serves tagging and, given a step, training.

import { SparseLinearModel } from '../../../kernels/sparse-linear.ts';
import { openTiers, tableTagger } from '../../decoding/table-tagger.ts';
import { templatesAt } from '../../features/table/columns.ts';
import type { TokenTable } from '../../features/table/token-table.ts';
import type { Tier } from '../../features/tiers.ts';
import type { StoredTagger, Tagger } from '../../tagger.ts';
import { Field, type Step } from './field.ts';
import { Labelling } from './labelling.ts';
import type { CrfSettings } from './method.ts';
import { SecondOrder } from './second-order.ts';

/** Returns the loss in training. */
type FieldPass = (confidences: Float64Array, step?: Step) => number;
type MakePass = (table: TokenTable, settings: CrfSettings, weights: SparseLinearModel) => FieldPass;

const SEED_STEP = 0x100;

/** Runs a field over the open rows, and writes their tags to `chosen`. */
function sweep(
  field: Field,
  higher: SecondOrder | undefined,
  open: number[],
  chosen: Int32Array,
  confidences: Float64Array,
  step?: Step,
): number {
  // As many settled rows in a row as the field's order cut the chain, and each stretch stands alone.
  const order = higher ? 2 : 1;
  let loss = 0;
  for (let from = 0, to = 0; from < open.length; from = ++to) {
    while (to + 1 < open.length && open[to + 1] - open[to] <= order) to++;
    const first = open[from] - order;
    loss += field.infer(first, open[to] + order, step);
    higher?.refine(step);
    if (step) field.learn(step);
    for (let at = from; at <= to; at++) {
      const row = open[at];
      const node = step ? field.goldNodes[row - first] : field.lattice.best(row - first);
      chosen[row] = field.nodeTags[node];
      confidences[row] *= field.lattice.nodeShares[node];
    }
  }
  return loss;
}

/** After Radziszewski (2013): a first-order field for each tier, over the values that earlier tiers have left. */
const tiered: MakePass = (table, settings, weights) => {
  const { tiers } = table;
  const fields = tiers.list.map((tier, place) => {
    const decided = tiers.list.slice(0, place + 1);
    const inClass = [tiers.list[0], tier];
    const layers =
      place === 0
        ? { decided, observed: [decided], chained: [decided] }
        : {
            decided,
            observed: [[tier], inClass],
            chained: place === 1 ? [[tier], decided] : [[tier], inClass, decided],
          };
    return new Field(
      table,
      new Labelling(tiers, layers, (place + 1) * SEED_STEP),
      templatesAt(settings, place),
      weights,
    );
  });
  const chosen = new Int32Array(table.capacity);
  return (confidences, step) => {
    let loss = 0;
    for (const { tier, place, open } of openTiers(table)) {
      for (const row of open) table.findAgreement(row);
      loss += sweep(fields[place], undefined, open, chosen, confidences, step);
      for (const row of open) table.narrow(row, tier.ofTag[chosen[row]]);
    }
    return loss;
  };
};

/**
 * After Waszczuk (2012): one second-order field over whole candidates. Its first layer has class, case and
 * person, and its second the rest; a candidate joins a label of each, so either can overrule the other.
 */
const constrained: MakePass = (table, { templates }, weights) => {
  const { tiers, counts } = table;
  const isFirst = (tier: Tier): boolean => [tiers.list[0], tiers.roles.case, tiers.person].includes(tier);
  const layers = [tiers.list.filter(isFirst), tiers.list.filter((tier) => !isFirst(tier))].filter(
    (layer) => layer.length > 0,
  );
  const labelling = new Labelling(
    tiers,
    { decided: tiers.list, observed: layers, chained: layers },
    SEED_STEP,
  );
  const field = new Field(table, labelling, templates, weights);
  const higher = new SecondOrder(field);
  const chosen = new Int32Array(table.capacity);
  const tags = table.column('tag');
  return (confidences, step) => {
    const open: number[] = [];
    for (let row = 0; row < table.rows; row++) if (counts[row] > 1) open.push(row);
    const loss = sweep(field, higher, open, chosen, confidences, step);
    for (const row of open) tags[row] = chosen[row];
    return loss;
  };
};

export const PASSES = { tiered, constrained };

export const openCrf = (kind: keyof typeof PASSES, stored: StoredTagger<CrfSettings>): Tagger =>
  tableTagger(stored, (table) =>
    PASSES[kind](table, stored.settings, SparseLinearModel.fromBytes(stored.array)),
  );
