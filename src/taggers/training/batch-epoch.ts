import { pause } from '../../base/progress.ts';
import { listTokens, MAX_PIECE_TOKENS, shuffledBatches, type Tokens } from './examples.ts';

const BATCHES_BETWEEN_PAUSES = 256;

export interface BatchSchedule {
  epochs: number;
  batchTokens: number;
  /** It falls to zero by the last epoch's end. */
  learningRate: number;
  seed: number;
}

/** An epoch on the calling thread. `learn` gives a batch's loss, and this returns the loss per token. */
export async function runBatches(
  tokens: Tokens,
  { epochs, batchTokens, learningRate, seed }: BatchSchedule,
  epoch: number,
  advance: (tokens: number) => void,
  learn: (batch: Tokens, rate: number) => number,
): Promise<number> {
  const [places, ids, gold, starts] = [0, 0, 0, 1].map(
    (more) => new Int32Array(batchTokens + MAX_PIECE_TOKENS + more),
  );
  const batches = shuffledBatches(tokens, batchTokens, seed, epoch);
  let loss = 0;
  for (const [index, sentences] of batches.entries()) {
    const used = listTokens(places, starts, tokens, sentences);
    for (let token = 0; token < used[sentences.length]; token++) {
      ids[token] = tokens.ids[places[token]];
      gold[token] = tokens.gold[places[token]];
    }
    loss += learn(
      { ids, gold, starts: used },
      learningRate * (1 - (epoch + index / batches.length) / epochs),
    );
    advance(used[sentences.length]);
    if (index % BATCHES_BETWEEN_PAUSES === 0) await pause();
  }
  return loss / tokens.ids.length;
}
