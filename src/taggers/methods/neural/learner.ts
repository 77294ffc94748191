import { type Arrays, under } from '../../../base/named-arrays.ts';
import type { Runner } from '../../../jobs/job.ts';
import { Heap } from '../../../kernels/heap.ts';
import type { Learner, TrainingSetup } from '../../training/learner.ts';
import epochJob from './epoch.job.ts';
import { type Target, tagTarget } from './plan.ts';
import { resolveSettings } from './presets.ts';
import { EmbeddingTable } from './table.ts';
import { MAX_THREADS, Trainer } from './trainer.ts';
import { styledCorpus } from './variants.ts';

const PROGRESS_MILLISECONDS = 200;

export class NeuralLearner implements Learner {
  readonly epochs: number;
  readonly vectorCoverage: number;
  readonly trainer: Trainer;
  readonly #table: EmbeddingTable;

  constructor(
    setup: TrainingSetup,
    readonly settings = resolveSettings(setup),
    moreTargets: Target[] = [],
  ) {
    const { seed, examples } = setup;
    const corpus = styledCorpus(setup, settings);
    const table = new EmbeddingTable(setup, settings, corpus);
    const targets = [tagTarget(setup, settings, corpus, table.describer), ...moreTargets];
    const heap = new Heap(new WebAssembly.Memory({ initial: 1, maximum: 2 ** 16, shared: true }));
    this.#table = table;
    this.epochs = settings.schedule.epochs;
    this.vectorCoverage = table.coverage;
    this.trainer = new Trainer(heap, {
      settings,
      seed,
      tokens: { ids: corpus.ids, starts: examples.tokens.starts },
      targets,
      ...table.layOut(),
    });
    this.trainer.space.initialise(seed);
    table.writeVectors(this.trainer.embedding);
  }

  state(): Arrays {
    return Object.assign({}, ...this.trainer.space.parameters.map((part) => under(part.name, part.state())));
  }

  async runEpoch(epoch: number, runner: Runner, advance: (tokens: number) => void): Promise<number> {
    const { plan, space, counters } = this.trainer;
    const totals = this.trainer.totals.view().fill(0);
    counters.view().fill(0);
    const threads = Math.min(runner.threads, MAX_THREADS);
    const share = { memory: space.kernels.heap.memory, plan, epoch, threads };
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
    const weights = space.parameters.filter(
      ({ values }) => values !== embedding.values && values !== embedding.map,
    );
    return {
      ...this.#table.store(space.kernels, embedding),
      ...under('factors', 'factors' in lattice ? lattice.factors : {}),
      ...under('weights', Object.fromEntries(weights.map(({ name, values }) => [name, values.read()]))),
    };
  }
}
