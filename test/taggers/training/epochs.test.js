import { expect, test } from 'vitest';
import { Checkpoint } from '../../../src/taggers/training/checkpoint.ts';
import { runEpochs } from '../../../src/taggers/training/epochs.ts';
import { scratchFolder } from '../../support/scratch.js';

const scratch = scratchFolder();

/** A learner whose one weight counts its epochs, and whose held-out errors are given. */
function run(errors, { path = scratch.path(), failsAt } = {}) {
  const weight = Int32Array.of(0);
  const learner = {
    epochs: errors.length,
    state: () => ({ weight }),
    store: () => ({ weight: weight.slice() }),
    async runEpoch() {
      if (++weight[0] === failsAt) throw new Error('killed');
      return 0.1;
    },
  };
  const check = (arrays) => ({ errors: errors[arrays.weight[0] - 1] });
  return runEpochs({ learner, tokens: 1, guessingLoss: 1, checkpoint: new Checkpoint(path, 'same'), check });
}

test('noise on the held-out part does not cost the last epoch', async () => {
  expect(await run([500, 400, 410, 405, 420])).toMatchObject({ epochs: 5, check: { errors: 420 } });
});

test('two clear setbacks stop the training, and the epoch before them is kept', async () => {
  const outcome = await run([500, 400, 460, 480, 0], { failsAt: 5 });
  expect(outcome).toMatchObject({ epochs: 2, check: { errors: 400 }, arrays: { weight: Int32Array.of(2) } });
});

test('the kept epoch survives a kill', async () => {
  const [errors, path] = [[500, 400, 460, 480], scratch.path()];
  await expect(run(errors, { path, failsAt: 4 })).rejects.toThrow('killed');
  expect(await run(errors, { path })).toMatchObject({
    resumedAfter: 3,
    epochs: 2,
    arrays: { weight: Int32Array.of(2) },
  });
});

test('a training without a checkpoint reports divergence too', async () => {
  const learner = { epochs: 2, state: () => ({}), runEpoch: async () => Number.NaN };
  await expect(runEpochs({ learner, tokens: 1, guessingLoss: 1 })).rejects.toThrow(
    'training diverged in epoch 1',
  );
});
