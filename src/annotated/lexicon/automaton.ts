// A minimal acyclic automaton from words to sets of numbers. Words that inflect alike share their endings.

/** The edges of a state lie together. An edge labelled `VALUE` holds a number in place of a state. */
export interface Automaton {
  /** UTF-16 units. */
  labels: Uint16Array;
  /** Twice the first edge of the next state, plus one on a state's last edge. Place 0 holds the start. */
  targets: Uint32Array;
}

export const VALUE = 0;

/** The numbers stored for a word, rising. */
export function valuesOf({ labels, targets }: Automaton, word: string): number[] {
  let edge = targets[0] >>> 1;
  for (let index = 0; index < word.length; index++) {
    const label = word.charCodeAt(index);
    while (labels[edge] < label && !(targets[edge] & 1)) edge++;
    if (labels[edge] !== label || label === VALUE) return [];
    edge = targets[edge] >>> 1;
  }
  const values: number[] = [];
  for (; labels[edge] === VALUE; edge++) {
    values.push(targets[edge] >>> 1);
    if (targets[edge] & 1) break;
  }
  return values;
}

// A node of the trie is three cells. A value's label is negative, so values sort before letters.
const [LABEL, CHILD, SIBLING, NODE] = [0, 1, 2, 3];
const VALUE_BASE = -(2 ** 30);

/** Takes words in any order into a trie, then merges its equal branches. */
export class AutomatonBuilder {
  #cells = new Int32Array(NODE * 2 ** 12);
  #used = NODE;
  #last = '';
  /** The nodes along the last word, since the next one mostly begins the same way. */
  readonly #path = [0];

  add(word: string, value: number): void {
    const path = this.#path;
    const last = this.#last;
    let depth = 0;
    while (depth < word.length && word.charCodeAt(depth) === last.charCodeAt(depth)) depth++;
    for (; depth < word.length; depth++) path[depth + 1] = this.#child(path[depth], word.charCodeAt(depth));
    this.#child(path[depth], VALUE_BASE + value);
    this.#last = word;
  }

  #child(parent: number, label: number): number {
    if (this.#used === this.#cells.length) {
      const larger = new Int32Array(2 * this.#used);
      larger.set(this.#cells);
      this.#cells = larger;
    }
    const cells = this.#cells;
    let link = parent + CHILD;
    while (cells[link] !== 0 && cells[cells[link] + LABEL] < label) link = cells[link] + SIBLING;
    if (cells[link] !== 0 && cells[cells[link] + LABEL] === label) return cells[link];
    const node = this.#used;
    this.#used += NODE;
    cells[node + LABEL] = label;
    cells[node + SIBLING] = cells[link];
    cells[link] = node;
    return node;
  }

  /** There must be a word by now. The builder is of no use afterwards. */
  finish(): Automaton {
    const cells = this.#cells;
    const nodes = this.#used / NODE;
    const [labels, targets] = [new Uint16Array(nodes), new Uint32Array(nodes)];
    const states = new Uint32Array(2 ** Math.ceil(Math.log2(nodes + 1)));
    let edges = 1;
    const isSame = (state: number, end: number): boolean => {
      for (let edge = edges; edge < end; edge++, state++)
        if (labels[state] !== labels[edge] || targets[state] !== targets[edge]) return false;
      return true;
    };
    // A child is made after its parent, so going backwards meets it first. Its state replaces its `CHILD`.
    for (let node = this.#used - NODE; node >= 0; node -= NODE) {
      if (cells[node + LABEL] < 0) continue;
      let end = edges;
      let hash = 0;
      for (let child = cells[node + CHILD]; child !== 0; child = cells[child + SIBLING], end++) {
        const label = cells[child + LABEL];
        labels[end] = Math.max(label, VALUE);
        const target = label < 0 ? label - VALUE_BASE : cells[child + CHILD];
        targets[end] = 2 * target + (cells[child + SIBLING] === 0 ? 1 : 0);
        hash = Math.imul(Math.imul(hash ^ label, 0x01000193) ^ target, 0x9e3779b1);
      }
      let slot = (hash ^ (hash >>> 15)) & (states.length - 1);
      while (states[slot] !== 0 && !isSame(states[slot], end)) slot = (slot + 1) & (states.length - 1);
      if (states[slot] === 0) [states[slot], edges] = [edges, end];
      cells[node + CHILD] = states[slot];
    }
    targets[0] = 2 * cells[CHILD];
    return { labels: labels.slice(0, edges), targets: targets.slice(0, edges) };
  }
}
