import { HalvecError } from '../../base/errors.ts';
import { type Control, startStage } from '../../base/progress.ts';
import type { Runner } from '../../jobs/job.ts';
import type { Arrays } from '../tagger.ts';
import type { Checkpoint, Standing } from './checkpoint.ts';
import type { Learner } from './learner.ts';

/** Checks of the held-out part in one training, spread evenly over its epochs. */
const MAX_CHECKS = 8;
const MAX_SETBACKS = 2;
/** A check is clearly worse than the best when its errors exceed those by so many standard errors. */
const STANDARD_ERRORS = 2;

export interface Course extends Control {
  learner: Learner;
  /** In one epoch. */
  tokens: number;
  runner: Runner;
  checkpoint: Checkpoint;
  /** A tagger's errors on the held-out part, if there is one. */
  countErrors?: (arrays: Arrays) => number;
}

export interface Outcome {
  arrays: Arrays;
  epochs: number;
  errors?: number;
  /** The epochs that an earlier run had done. */
  resumedAfter: number;
}

/** The latest weights are kept unless they are clearly worse, since a small held-out part is a noisy judge. */
function judge(standing: Standing, arrays: Arrays, errors: number): void {
  const fewest = Math.min(errors, standing.fewestErrors ?? errors);
  standing.fewestErrors = fewest;
  if (errors > fewest + STANDARD_ERRORS * Math.sqrt(fewest + 1)) standing.setbacks++;
  else Object.assign(standing, { setbacks: 0, kept: { epochs: standing.done, errors, arrays } });
}

/** Trains to the last epoch, or until the held-out part shows that more does harm. */
export async function runEpochs(course: Course): Promise<Outcome> {
  const { learner, tokens, runner, checkpoint, countErrors } = course;
  const { epochs } = learner;
  const standing = checkpoint.restore(learner.state()) ?? { done: 0, setbacks: 0 };
  const resumedAfter = standing.done;
  const stage = resumedAfter > 0 ? `resuming after epoch ${resumedAfter}` : 'training';
  const advance = startStage(course, stage, 'tokens', (epochs - resumedAfter) * tokens);
  const checksBy = (done: number): number => Math.floor((done * MAX_CHECKS) / epochs);
  const guessingLoss = Math.log(learner.record.tags.length);
  while (standing.done < epochs && standing.setbacks < MAX_SETBACKS) {
    const loss = await learner.runEpoch(standing.done++, runner, advance);
    if (!(loss <= 2 * guessingLoss + 1)) {
      await checkpoint.remove();
      const losses = `its loss is ${loss.toPrecision(3)} a token, where guessing gives ${guessingLoss.toPrecision(3)}`;
      throw new HalvecError(`training diverged in epoch ${standing.done}: ${losses}. Lower --learning-rate.`);
    }
    if (countErrors && checksBy(standing.done) > checksBy(standing.done - 1)) {
      const arrays = learner.store();
      judge(standing, arrays, countErrors(arrays));
    }
    if (standing.done < epochs) await checkpoint.save(standing, learner.state());
  }
  return { ...(standing.kept ?? { arrays: learner.store(), epochs }), resumedAfter };
}
