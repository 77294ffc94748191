// Ridge regression from a word's first and last n-grams to its vector, in the dual form: the prediction for a
// word is a weighted sum of the known words' vectors, so no n-gram's own vector is ever stored.
import { sharedLetters } from './affix-tree.ts';

const RIDGE = 1.5;
const ENDING_WEIGHT = 0.5;
/** With so large a ridge, Gauss-Seidel settles in a few sweeps. */
const SWEEPS = 8;

/** The summed weights of the n-grams in a beginning, which count for more as they grow, and in an ending. */
const inBeginning = (letters: number): number => (letters > 2 ? (letters - 2) * (letters - 2) : 0);
const inEnding = (letters: number): number => (letters > 1 ? letters - 1 : 0);

/** The cosine of two words' first n-grams, plus a share of the cosine of their last. */
function kernel(a: string, b: string): number {
  const first = inBeginning(sharedLetters('beginning', a, b));
  const last = inEnding(sharedLetters('ending', a, b));
  return (
    (first && first / Math.sqrt(inBeginning(a.length) * inBeginning(b.length))) +
    (last && (ENDING_WEIGHT * last) / Math.sqrt(inEnding(a.length) * inEnding(b.length)))
  );
}

/** One sweep of Gauss-Seidel. */
function improve(weights: Float64Array, gram: Float64Array, targets: Float64Array): void {
  const size = weights.length;
  for (let row = 0; row < size; row++) {
    let residual = targets[row];
    for (let column = 0; column < size; column++) residual -= gram[row * size + column] * weights[column];
    weights[row] += residual / gram[row * size + row];
  }
}

/** The weight of each known word in the prediction for `word`. */
export function regressionWeights(word: string, known: string[]): Float64Array {
  const size = known.length;
  const all = new Float64Array(size * (size + 2));
  const [weights, targets, gram] = [all.subarray(0, size), all.subarray(size), all.subarray(2 * size)];
  for (let row = 0; row < size; row++) {
    targets[row] = kernel(word, known[row]);
    for (let column = 0; column <= row; column++) {
      gram[row * size + column] = gram[column * size + row] = kernel(known[row], known[column]);
    }
    gram[row * size + row] += RIDGE;
  }
  for (let sweep = 0; sweep < SWEEPS; sweep++) improve(weights, gram, targets);
  return weights;
}
