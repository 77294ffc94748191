import { mayFollow, schemeOf } from '../../../annotated/entities.ts';
import { type Arrays, under } from '../../../base/named-arrays.ts';
import type { Runner } from '../../../jobs/job.ts';
import { Heap } from '../../../kernels/heap.ts';
import { factorsOf } from '../../decoding/factors.ts';
import { Tiers } from '../../features/tiers.ts';
import type { Learner, TrainingSetup } from '../../training/learner.ts';
import { Curriculum, type Task } from './curriculum.ts';
import epochJob from './epoch.job.ts';
import { inherit, storedParameters } from './inherit.ts';
import { TAGS } from './layers/output.ts';
import type { NeuralSettings, StoredNetwork } from './method.ts';
import type { Target } from './plan.ts';
import { resolveSettings } from './presets.ts';
import { MAX_THREADS, Trainer } from './trainer.ts';

const PROGRESS_MILLISECONDS = 200;

function tagTarget(
  { examples: { tags }, sentences, analyser }: TrainingSetup,
  { factored, transitions }: NeuralSettings,
): Target {
  if (factored) return { name: TAGS, lattice: { factors: factorsOf(new Tiers(tags, analyser.tagset)) } };
  const scheme = transitions ? schemeOf(tags, sentences) : undefined;
  const banned =
    scheme &&
    [...tags, undefined].flatMap((before, from) =>
      tags.flatMap((tag, to): [number, number][] => (mayFollow(before, tag, scheme) ? [] : [[from, to]])),
    );
  return { name: TAGS, lattice: { tags: tags.length, hasTransitions: transitions, banned } };
}

export class NeuralLearner implements Learner {
  readonly epochs: number;
  readonly tokensPerEpoch: number;
  readonly guessingLoss: number;
  readonly vectorCoverage: number;
  readonly trainer: Trainer;
  readonly curriculum: Curriculum;

  /** A network with no hidden layer learns only the `tasks`. */
  constructor(
    setup: TrainingSetup,
    readonly settings = resolveSettings(setup),
    tasks: Task[] = [],
  ) {
    const { seed, init, examples } = setup;
    this.curriculum = new Curriculum(
      setup,
      settings,
      settings.hidden > 0 ? tagTarget(setup, settings) : undefined,
      tasks,
    );
    const { table, targets, tokensPerEpoch } = this.curriculum;
    this.epochs = settings.schedule.epochs;
    this.tokensPerEpoch = tokensPerEpoch;
    this.guessingLoss = targets.reduce(
      (sum, { lattice }) => sum + Math.log('tags' in lattice ? lattice.tags : examples.tags.length),
      0,
    );
    this.vectorCoverage = table.coverage;
    const heap = new Heap(new WebAssembly.Memory({ initial: 1, maximum: 2 ** 16, shared: true }));
    this.trainer = new Trainer(heap, { settings, seed, targets, ...table.layout });
    this.trainer.space.initialise(seed);
    table.writeVectors(this.trainer.embedding);
    if (init) inherit(this.trainer, init as StoredNetwork, table);
  }

  state(): Arrays {
    return Object.assign({}, ...this.trainer.space.parameters.map((part) => under(part.name, part.state())));
  }

  async runEpoch(epoch: number, runner: Runner, advance: (tokens: number) => void): Promise<number> {
    const { plan, space, counters } = this.trainer;
    const totals = this.trainer.totals.view().fill(0);
    counters.view().fill(0);
    const threads = Math.min(runner.threads, MAX_THREADS);
    const share = {
      memory: space.kernels.heap.memory,
      plan,
      data: this.curriculum.epoch(epoch),
      epoch,
      threads,
    };
    const ended = Promise.all(
      Array.from({ length: threads }, (_, thread) => runner.run(epochJob, { ...share, thread })),
    );
    let reported = 0;
    let isOver = false;
    while (!isOver) {
      const tick = new Promise((resolve) => setTimeout(resolve, PROGRESS_MILLISECONDS).unref());
      isOver = Boolean(await Promise.race([ended, tick]));
      const done = totals[1];
      advance(done - reported);
      reported = done;
    }
    return totals[0] / totals[1];
  }

  store(): Arrays {
    const { space, embedding, plan } = this.trainer;
    const [{ lattice }] = plan.targets;
    const weights = storedParameters(this.trainer);
    return {
      ...this.curriculum.table.store(space.kernels, embedding),
      ...under('factors', 'factors' in lattice ? lattice.factors : {}),
      ...under('weights', Object.fromEntries(weights.map(({ name, values }) => [name, values.read()]))),
    };
  }
}
