import type { Opinion } from './ballots.ts';

/** Sums that differ by less than this share are tied: 0.1 + 0.2 must not beat 0.3. */
const ROUNDING = 1e-9;

/** The first voter for the answer with the most weight. A tie goes to the earlier; `undefined` abstains. */
export function winnerOf(answers: ArrayLike<unknown>, weights: readonly number[]): number {
  let [winner, most] = [-1, -1];
  for (let voter = 0; voter < answers.length; voter++) {
    if (answers[voter] === undefined) continue;
    let sum = 0;
    for (let other = voter; other < answers.length; other++)
      if (answers[other] === answers[voter]) sum += weights[other];
    if (sum > most * (1 + ROUNDING)) [winner, most] = [voter, sum];
  }
  return winner;
}

/** Votes on each token. Its confidence is the members' weighted mean, in which a dissenter counts as 0. */
export function voteOn(opinions: Opinion[], weights: readonly number[]): Opinion {
  const { length } = opinions[0].choices;
  const outcome = { choices: new Int32Array(length), confidences: new Float32Array(length) };
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const answers = new Int32Array(opinions.length);
  for (let token = 0; token < length; token++) {
    for (let member = 0; member < answers.length; member++) answers[member] = opinions[member].choices[token];
    const choice = answers[winnerOf(answers, weights)];
    let support = 0;
    for (let member = 0; member < answers.length; member++)
      if (answers[member] === choice) support += weights[member] * opinions[member].confidences[token];
    outcome.choices[token] = choice;
    outcome.confidences[token] = support / total;
  }
  return outcome;
}
