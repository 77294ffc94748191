import type { Runner } from '../../jobs/job.ts';
import { Heap } from '../../kernels/heap.ts';
import { Matrix } from '../../kernels/matrix.ts';
import { WordList } from '../../vectors/word-list.ts';
import { storeWords, under } from '../arrays.ts';
import { emptyByteRows, roundRows } from '../byte-rows.ts';
import { Tiers } from '../candidates/tiers.ts';
import { EDGES, FeatureSet, LEFT, OTHER, RIGHT, SPECIAL_ROWS } from '../features.ts';
import type { Arrays, TaggerRecord } from '../tagger.ts';
import type { Learner, Lesson } from '../training/learner.ts';
import { candidatesInTraining } from './candidates.ts';
import epochJob from './epoch.job.ts';
import { factorsOf } from './factors.ts';
import { type GivenVectors, givenVectors } from './given-vectors.ts';
import { initialise } from './initialise.ts';
import { slotOf } from './plan.ts';
import { resolveSettings } from './presets.ts';
import { wordDescriber } from './readings.ts';
import type { NeuralSettings } from './settings.ts';
import { MAX_THREADS, Trainer } from './trainer.ts';
import { chooseVocabulary } from './vocabulary.ts';

const PROGRESS_MILLISECONDS = 200;
const WORDS_STORED_AT_ONCE = 1024;

/**
 * The table has the features' rows, the three special rows of words, then the words'. While training, only the
 * corpus's words have one, and it holds what is added to the word's mapped vector; stored, every word has the sum.
 */
export class NeuralLearner implements Learner {
  readonly record: TaggerRecord<NeuralSettings>;
  readonly epochs: number;
  readonly vectorCoverage?: number;
  readonly trainer: Trainer;
  readonly #firstWordRow: number;
  /** For each word of the vocabulary, its row of the table in training, or -1. */
  readonly #trainedRows: Int32Array;
  readonly #given: GivenVectors;
  readonly #lists: Arrays;

  constructor(lesson: Lesson, settings = resolveSettings(lesson)) {
    const { forms, counts, tags, tokens } = lesson.examples;
    const words = forms.map(wordDescriber(lesson.text, lesson.analyser));
    const { keys, vectorRows, places } = chooseVocabulary(lesson, words, settings.words);
    const isForm = (template: number): boolean => settings.features[template].kind === 'form';
    const features = FeatureSet.learn(
      settings.features,
      words,
      (template, word) => !isForm(template) || places[word] >= 0,
    );
    const trained = [...new Set(places)].filter((place) => place >= 0);
    const firstWordRow = features.size + SPECIAL_ROWS;
    const trainedRows = new Int32Array(keys.length).fill(-1);
    for (const [index, place] of trained.entries()) trainedRows[place] = firstWordRow + index;
    const wordRows = Int32Array.from([LEFT, RIGHT, ...places], (place, id) =>
      id < EDGES ? features.size + place : place < 0 ? features.size + OTHER : trainedRows[place],
    );
    const { wordDropout, featureDropout } = settings.schedule;
    const slots = settings.features.map(({ columns }, template) =>
      slotOf(
        features.rowsOf(template, words),
        columns,
        counts,
        isForm(template) ? wordDropout : featureDropout,
        features.specialRow(template, OTHER),
      ),
    );
    slots.push(slotOf(wordRows, [0, settings.wordColumns], counts, wordDropout, -1));
    const factored = settings.factored
      ? {
          factors: factorsOf(new Tiers(tags, lesson.analyser.tagset)),
          ...candidatesInTraining(lesson.examples, lesson.analyser),
        }
      : undefined;

    this.record = { method: 'neural', tags, settings };
    this.epochs = settings.schedule.epochs;
    this.#firstWordRow = firstWordRow;
    this.#trainedRows = trainedRows;
    this.#given = givenVectors(lesson, vectorRows, settings);
    this.#lists = {
      ...storeWords('features', features.values),
      ...storeWords('words', WordList.from(keys)),
      ...under('factors', factored?.factors ?? {}),
      unseen: Uint8Array.from(trainedRows, (row) => Number(row < 0)),
    };
    const covered = counts.reduce((sum, count, form) => sum + (vectorRows[places[form]] >= 0 ? count : 0), 0);
    this.vectorCoverage = lesson.vectors && covered / tokens.ids.length;
    this.trainer = new Trainer(
      new Heap(new WebAssembly.Memory({ initial: 1, maximum: 2 ** 16, shared: true })),
      {
        settings,
        seed: lesson.seed,
        tags: tags.length,
        factored,
        tokens: { ...tokens, gold: factored?.sets ?? tokens.gold },
        slots,
        tableRows: firstWordRow + trained.length,
        vectors: {
          count: trained.length,
          columns: this.#given.columns,
          rows: wordRows.map((row) => Math.max(-1, row - firstWordRow)),
        },
      },
    );
    this.#given.write(this.trainer.vectors, trained);
    initialise(this.trainer, firstWordRow);
  }

  state(): Arrays {
    const { table, rowSquares, parameters } = this.trainer;
    const state: Arrays = { table: table.cells.view(), rowSquares: rowSquares.view() };
    for (const [name, moments] of Object.entries(parameters)) {
      for (const part of ['values', 'means', 'squares'] as const)
        state[`${name}/${part}`] = moments[part].cells.view();
    }
    return state;
  }

  async runEpoch(epoch: number, runner: Runner, advance: (tokens: number) => void): Promise<number> {
    const { plan, kernels, counters } = this.trainer;
    const totals = this.trainer.totals.view().fill(0);
    counters.view().fill(0);
    const threads = Math.min(runner.threads, MAX_THREADS);
    const share = { memory: kernels.heap.memory, plan, epoch, threads };
    const ended = Promise.all(
      Array.from({ length: threads }, (_, thread) => runner.run(epochJob, { ...share, thread })),
    );
    for (let reported = 0, isOver = false; !isOver; ) {
      const tick = new Promise((resolve) => setTimeout(resolve, PROGRESS_MILLISECONDS).unref());
      isOver = Boolean(await Promise.race([ended, tick]));
      const done = totals[1];
      advance(done - reported);
      reported = done;
    }
    return totals[0] / totals[1];
  }

  store(): Arrays {
    const { kernels, table, network, parameters } = this.trainer;
    const { heap } = kernels;
    const count = this.#trainedRows.length;
    const rows = emptyByteRows(this.#firstWordRow + count, table.columns);
    roundRows(rows, 0, table.rowRange(0, this.#firstWordRow));
    heap.scoped(() => {
      const vectors = Matrix.reserve(heap, WORDS_STORED_AT_ONCE, this.#given.columns);
      const sums = Matrix.reserve(heap, WORDS_STORED_AT_ONCE, table.columns);
      const trainedRows = heap.copy(this.#trainedRows);
      for (let first = 0; first < count; first += WORDS_STORED_AT_ONCE) {
        const part = sums.rowRange(0, Math.min(WORDS_STORED_AT_ONCE, count - first));
        kernels.clear(vectors);
        this.#given.write(
          vectors,
          Array.from({ length: part.rows }, (_, row) => first + row),
        );
        kernels.multiply(part, vectors, parameters.map.values);
        kernels.gather(part, table, trainedRows.slice(first));
        roundRows(rows, this.#firstWordRow + first, part);
      }
    });
    const weights = Object.entries(network.weights).map(([name, matrix]) => [name, matrix.read()]);
    return { ...this.#lists, ...under('rows', rows), ...under('weights', Object.fromEntries(weights)) };
  }
}
