import { HalvecError } from '../../base/errors.ts';
import type { Arrays } from '../../base/named-arrays.ts';
import { type Control, startStage } from '../../base/progress.ts';
import type { Runner } from '../../jobs/job.ts';
import type { Checkpoint, TrainingState } from './checkpoint.ts';
import type { HeldOutCheck } from './held-out.ts';
import type { Learner } from './learner.ts';

/** Checks of the held-out part in one training, spread evenly over its epochs. */
const MAX_CHECKS = 8;
const MAX_SETBACKS = 2;
/** A check is clearly worse than the best when its errors exceed those by so many standard errors. */
const STANDARD_ERRORS = 2;

export interface TrainingRun extends Control {
  learner: Learner;
  stage?: string;
  /** In one epoch. */
  tokens: number;
  runner: Runner;
  /** The loss a token of an untrained tagger. */
  guessingLoss: number;
  checkpoint?: Checkpoint;
  /** Tries a tagger on the held-out part, if there is one. */
  check?: (arrays: Arrays) => Promise<HeldOutCheck>;
}

export interface EpochsOutcome {
  arrays: Arrays;
  epochs: number;
  check?: HeldOutCheck;
  /** The epochs that an earlier run had done. */
  resumedAfter: number;
}

/** The latest weights are kept unless they are clearly worse, since a small held-out part is a noisy judge. */
function judge(state: TrainingState, arrays: Arrays, check: HeldOutCheck): void {
  const { errors } = check;
  const fewest = Math.min(errors, state.fewestErrors ?? errors);
  state.fewestErrors = fewest;
  if (errors > fewest + STANDARD_ERRORS * Math.sqrt(fewest + 1)) state.setbacks++;
  else Object.assign(state, { setbacks: 0, kept: { epochs: state.done, check, arrays } });
}

/** Trains to the last epoch, or until the held-out part shows that more does harm. */
export async function runEpochs(run: TrainingRun): Promise<EpochsOutcome> {
  const { learner, tokens, runner, checkpoint, check, guessingLoss } = run;
  const { epochs } = learner;
  const state = checkpoint?.restore(learner.state()) ?? { done: 0, setbacks: 0 };
  const resumedAfter = state.done;
  const stage =
    resumedAfter > 0 ? `${run.stage ?? 'resuming'} after epoch ${resumedAfter}` : (run.stage ?? 'training');
  const advance = startStage(run, stage, 'tokens', (epochs - resumedAfter) * tokens);
  const checksBy = (done: number): number => Math.floor((done * MAX_CHECKS) / epochs);
  while (state.done < epochs && state.setbacks < MAX_SETBACKS) {
    const loss = await learner.runEpoch(state.done++, runner, advance);
    if (!(loss <= 2 * guessingLoss + 1)) {
      await checkpoint?.remove();
      const losses = `its loss is ${loss.toPrecision(3)} a token, where guessing gives ${guessingLoss.toPrecision(3)}`;
      throw new HalvecError(`training diverged in epoch ${state.done}: ${losses}. Lower \`learningRate\`.`);
    }
    if (check && checksBy(state.done) > checksBy(state.done - 1)) {
      const arrays = learner.store();
      judge(state, arrays, await check(arrays));
    }
    if (state.done < epochs) await checkpoint?.save(state, learner.state());
  }
  return { ...(state.kept ?? { arrays: learner.store(), epochs }), resumedAfter };
}
