// What may be a phrase. A name is a whole run of capitalised words, with connectors between them. A collocation is
// two words in lower case, with at most connectors between them.
import { scratchFormat } from '../../io/scratch.ts';
import { KIND } from './forms.ts';

export const LONGEST_PHRASE = 4;
/** A candidate is listed under its first id, by the rest. Breaks fill up a shorter one. */
export const TAIL = LONGEST_PHRASE - 1;
const MOST_CONNECTORS = 2;

/** `tails` holds the candidates of a batch, and `starts` says where those of each first id begin, in bytes. */
export const CANDIDATES_FORMAT = scratchFormat('phrase candidates');

const { other, connector, short, word, capital, capitalConnector } = KIND;

/** Where the name that begins at `start` has its last word. */
function endOfName(tokens: Uint32Array, kinds: Uint8Array, start: number): number {
  let last = start;
  for (let at = start + 1; at <= last + 1 + MOST_CONNECTORS && at - start <= 2 * LONGEST_PHRASE; at++) {
    const kind = kinds[tokens[at]];
    if (kind >= capital) last = at;
    else if (kind !== connector && kind !== short) break;
  }
  return last;
}

/** The capital of a connector that opens a sentence begins no name. */
const isCapitalAt = (tokens: Uint32Array, kinds: Uint8Array, at: number): boolean =>
  kinds[tokens[at]] === capital ||
  (kinds[tokens[at]] === capitalConnector && kinds[tokens[at - 1]] !== other);

function continuesName(tokens: Uint32Array, kinds: Uint8Array, start: number): boolean {
  for (let at = start - 1; at >= start - 1 - MOST_CONNECTORS; at--) {
    const kind = kinds[tokens[at]];
    if (kind !== connector && kind !== short) return isCapitalAt(tokens, kinds, at);
  }
  return false;
}

/** How far from a position `lengthAt` looks. */
export const REACH = 2 * LONGEST_PHRASE;

/** The number of words in the candidate that begins at `start`, or 0. */
export function lengthAt(tokens: Uint32Array, kinds: Uint8Array, start: number): number {
  const first = kinds[tokens[start]];
  if (first < short) return 0;
  if (first >= capital) {
    if (!isCapitalAt(tokens, kinds, start) || continuesName(tokens, kinds, start)) return 0;
    const length = endOfName(tokens, kinds, start) - start + 1;
    return length > 1 && length <= LONGEST_PHRASE ? length : 0;
  }
  let last = start + 1;
  while (last <= start + MOST_CONNECTORS && kinds[tokens[last]] === connector) last++;
  const kind = kinds[tokens[last]];
  return kind === short || kind === word ? last - start + 1 : 0;
}
