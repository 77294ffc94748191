import { tierTagger } from '../../decoding/table-tagger.ts';
import { templatesAt } from '../../features/table/columns.ts';
import type { StoredTagger, Tagger } from '../../tagger.ts';
import { encode, Instances } from './instances.ts';
import type { MemorySettings } from './method.ts';

/** What the word's own shares count for, where the nearest neighbour counts for 1. */
const PRIOR_VOTES = 0.3;

export function openMemoryTagger(stored: StoredTagger<MemorySettings>): Tagger {
  const { settings } = stored;
  return tierTagger(stored, (table, place, array) => {
    const templates = templatesAt(settings, place).map((template) => table.distances(template));
    const features = templates.length;
    const instances = new Instances(array, features, settings);
    const { search, labels, votes } = instances;
    const weights = {
      shared: array('shared', 'f32'),
      ofGroup: array('ofGroup', 'f32'),
      ofCode: array('ofCode', 'f32'),
    };
    const { ofTag, values } = table.tiers.list[place];
    const { tags, shares, firsts, counts } = table;
    const tallies = new Float64Array(values.length);

    /** Only values that a candidate has are tallied. Returns the winner's share. */
    function decide(row: number): number {
      encode(search.query, 0, table, templates, row);
      const found = instances.find(instances.group(), weights);
      const end = firsts[row] + counts[row];
      let mass = 0;
      for (let at = firsts[row]; at < end; at++) mass += shares[at];
      for (let at = firsts[row]; at < end; at++)
        tallies[ofTag[tags[at]]] += (PRIOR_VOTES * shares[at]) / mass + Number.MIN_VALUE;
      let total = PRIOR_VOTES;
      for (let rank = 0; rank < found; rank++) {
        const label = labels[search.instance(rank)];
        const vote = tallies[label] > 0 ? votes[search.distance(rank) - search.distance(0)] : 0;
        tallies[label] += vote;
        total += vote;
      }
      let best = ofTag[tags[firsts[row]]];
      for (let at = firsts[row]; at < end; at++)
        if (tallies[ofTag[tags[at]]] > tallies[best]) best = ofTag[tags[at]];
      const share = tallies[best] / total;
      for (let at = firsts[row]; at < end; at++) tallies[ofTag[tags[at]]] = 0;
      table.narrow(row, best);
      return share;
    }

    return (open, confidences) => {
      for (const row of open) confidences[row] *= decide(row);
    };
  });
}
