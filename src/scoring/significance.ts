import type { Marks } from './accuracy.ts';

/** The most additions spent on the exact distribution. Past them, the normal curve is as good. */
const EXACT_STEPS = 2e7;
const ANGLES = 2048;

/** The chance that a standard normal variable is further than `z` from 0, by Craig's integral. */
function normalTails(z: number): number {
  let sum = 0;
  for (let step = 0.5; step < ANGLES; step++)
    sum += Math.exp(-(z ** 2) / (2 * Math.sin((step / ANGLES) * (Math.PI / 2)) ** 2));
  return sum / ANGLES;
}

/** The chance that `sizes`, given random signs, add up to `lead` or more either way. */
function exactTails(sizes: number[], total: number, lead: number): number {
  // By the sum of the sizes that are given a plus.
  const chances = new Float64Array(total + 1);
  chances[0] = 1;
  for (const size of sizes) {
    for (let sum = total; sum >= 0; sum--)
      chances[sum] = (chances[sum] + (sum >= size ? chances[sum - size] : 0)) / 2;
  }
  return chances.reduce((tails, chance, sum) => tails + (Math.abs(2 * sum - total) >= lead ? chance : 0), 0);
}

/**
 * The two-sided p-value of a paired permutation test: how often swapping two systems' answers at random, a
 * group at a time, would set them as far apart. `leads` has each group's difference in right answers.
 */
export function permutationTest(leads: Iterable<number>): number {
  const sizes: number[] = [];
  let [lead, total, squares] = [0, 0, 0];
  for (const difference of leads) {
    if (difference === 0) continue;
    sizes.push(Math.abs(difference));
    lead += difference;
    total += Math.abs(difference);
    squares += difference ** 2;
  }
  if (lead === 0) return 1;
  if (sizes.length * total <= EXACT_STEPS) return Math.min(1, exactTails(sizes, total, Math.abs(lead)));
  // The sums lie two apart, so each stands for a stretch that starts one below it.
  return normalTails((Math.abs(lead) - 1) / Math.sqrt(squares));
}

/** The test of two taggers. Whole sentences are swapped, since errors within one go together. */
export function pairedTest(first: Marks, second: Marks, sentenceLengths: Iterable<number>): number {
  let token = 0;
  const leads = Array.from(sentenceLengths, (length) => {
    let lead = 0;
    for (const end = token + length; token < end; token++) lead += first[token] - second[token];
    return lead;
  });
  return permutationTest(leads);
}
