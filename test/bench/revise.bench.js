// How much of the published 2013 Mac-Morpho `corpus revise` gives back. It has no peer.
import { reproduction } from '../support/revision.js';

export default async function* revise() {
  const { sentences, runs } = await reproduction();
  yield { measure: 'sentences reproduced exactly', ours: 100 * sentences, unit: '%' };
  yield { measure: 'sentences found as runs of tokens', ours: 100 * runs, unit: '%' };
}
